version: 1
name: No Two-Card Combos
description: >
  Commander without the two-card combos that Commander Spellbook lists.
  It needs `deck-validator sync --combos`.
extends: commander

rules:
  no-two-card-combos:
    ban_combos: {max_cards: 2, zones: [commander, main, companion]}

examples:
  - name: half of a combo
    deck: |
      Commander
      1 Vito, Thorn of the Dusk Rose

      Deck
      1 Sanguine Bond
      98 Swamp
  - name: both halves
    deck: |
      Commander
      1 Yargle, Glutton of Urborg

      Deck
      1 Sanguine Bond
      1 Exquisite Blood
      97 Swamp
    breaks: [no-two-card-combos]
