version: 1
name: Partner Bans
description: Commander, where some cards may lead alone or be in the deck, but may not be partners.
extends: commander

rules:
  banned-as-partner:
    ban: {cards: ["Thrasios, Triton Hero", "Tymna the Weaver"], zones: [commander]}
    when_deck:
      - count: {zones: [commander], min: 2}
    reason: It may lead alone, but not as a partner.

examples:
  - name: alone
    deck: |
      Commander
      1 Thrasios, Triton Hero

      Deck
      99 Island
  - name: as a partner
    deck: |
      Commander
      1 Thrasios, Triton Hero
      1 Kraum, Ludevic's Opus

      Deck
      98 Island
    breaks: [banned-as-partner]
  - name: in the deck of other partners
    deck: |
      Commander
      1 Kydele, Chosen of Kruphix
      1 Kraum, Ludevic's Opus

      Deck
      1 Thrasios, Triton Hero
      97 Island
