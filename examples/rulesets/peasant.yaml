version: 1
name: Peasant
description: Commons, and at most five uncommons. A card has the lowest rarity that it was printed at.
extends: vintage

rules:
  rarity:
    only: {cards: "in:common or in:uncommon", noun: commons and uncommons}
  uncommons:
    count: {of: "in:uncommon -in:common", noun: uncommons, zones: [main, sideboard], max: 5}

examples:
  - file: ../decks/pauper-legal.txt
  - name: five uncommons
    deck: |
      4 Eternal Witness
      1 Harmonize
      55 Forest
  - name: six uncommons and a rare
    deck: |
      4 Eternal Witness
      2 Harmonize
      1 Birds of Paradise
      53 Forest
    breaks: [uncommons, rarity]
