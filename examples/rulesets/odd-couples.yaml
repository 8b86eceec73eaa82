version: 1
name: Odd Couples
description: Commander in which any two commanders of one color each can lead together.
extends: commander

rules:
  commanders:
    commanders:
      pairings:
        - {first: "id=1", second: "id=1"}

examples:
  - deck: |
      Commander
      1 Azusa, Lost but Seeking
      1 Krenko, Mob Boss

      Deck
      1 Lightning Bolt
      49 Forest
      48 Mountain
  - deck: |
      Commander
      1 Azusa, Lost but Seeking
      1 Niv-Mizzet, Parun

      Deck
      98 Forest
    breaks: [commanders]
