version: 1
name: Historic
description: >
  Arena's format of all its cards, with a ban list. Arena's own limits, 250 cards and a best-of-
  one sideboard of seven, are unconfirmed and not checked.
extends: constructed

rules:
  card-pool:
    legality: historic

examples:
  - file: ../examples/decks/standard-legal.txt
