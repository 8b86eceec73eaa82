version: 1
name: One in Six
description: Commons, and one uncommon for each six cards. At least half the spells are creatures.
extends: peasant.yaml

rules:
  uncommons:
    ratio: {of: "in:uncommon -in:common", noun: uncommons, max: 1/6}
  creatures:
    ratio: {of: "t:creature", noun: creatures, min: 1/2, to: "-t:land"}

examples:
  - name: ten uncommons in sixty cards
    deck: |
      4 Eternal Witness
      4 Acidic Slime
      2 Harmonize
      4 Llanowar Elves
      4 Giant Growth
      42 Forest
  - name: the eleventh takes sixty-six
    deck: |
      4 Eternal Witness
      4 Acidic Slime
      3 Harmonize
      54 Forest
    breaks: [uncommons]
  - deck: |
      4 Llanowar Elves
      4 Giant Growth
      1 Harmonize
      51 Forest
    breaks: [creatures]
