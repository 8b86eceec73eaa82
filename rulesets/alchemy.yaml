version: 1
name: Alchemy
description: >
  Arena's rotating format with digital cards. Arena's own limits, 250 cards and a best-of-one
  sideboard of seven, are unconfirmed and not checked.
extends: constructed

rules:
  card-pool:
    legality: alchemy

examples:
  - file: ../examples/decks/standard-legal.txt
