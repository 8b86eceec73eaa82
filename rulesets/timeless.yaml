version: 1
name: Timeless
description: >
  Arena's format of all its cards. A restricted card is held to one copy. Arena's own limits,
  250 cards and a best-of-one sideboard of seven, are unconfirmed and not checked.
extends: constructed

rules:
  card-pool:
    legality: timeless
  restricted:
    restrict: "restricted:timeless"

examples:
  - file: ../examples/decks/standard-legal.txt
