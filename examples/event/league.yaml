version: 1
name: Thursday League
description: Commander for a shop's weekly league.
extends: commander

parameters:
  bracket: {default: 2}

rules:
  no-fast-mana:
    ban: [Mana Vault, Dark Ritual]
  enough-lands:
    count: {of: "t:land", noun: lands, min: 33}
    severity: warning

examples:
  - file: ../decks/commander-legal.txt
  - deck: |
      Commander
      1 Azusa, Lost but Seeking

      Deck
      1 Mana Vault
      98 Forest
    breaks: [no-fast-mana, bracket]
