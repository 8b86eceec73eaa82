version: 1
name: Brawl construction
description: Commander construction in which planeswalkers lead too, with no card pool yet.
abstract: true
extends: commander-construction

rules:
  commanders:
    commanders:
      eligible: "is:commander or (t:legendary t:planeswalker)"
      noun: a legendary creature, planeswalker, Vehicle or Spacecraft with power and toughness
    reference: CR 903.12c
  color-identity:
    color_identity: {colorless_basics: true}
    reference: CR 903.5c, 903.12e
