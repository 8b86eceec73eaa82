version: 1
name: Highlander
description: A hundred cards or more, one of each, with no commander, companion or sideboard.
abstract: true
extends: singleton

rules:
  deck-size:
    count: {min: 100}
  no-commander:
    minor: true
    count: {zones: [commander], max: 0}
  no-companion:
    minor: true
    count: {zones: [companion], max: 0}
