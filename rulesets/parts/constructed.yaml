version: 1
name: Constructed
description: Sixty cards or more, four copies and a sideboard of fifteen, with no card pool yet.
abstract: true
extends: [magic, companions]

rules:
  deck-size:
    count: {min: 60}
    reference: CR 100.2a
  sideboard-size:
    # The companion takes one of the fifteen places.
    count: {zones: [sideboard, companion], max: 15}
    reference: CR 100.4a
  copies:
    copies: 4
    reference: CR 100.2a, 100.4a
  no-commander:
    count: {zones: [commander], max: 0}
