version: 1
name: Gladiator
description: A hundred Arena cards or more, one of each, with no commander.
extends: highlander

rules:
  card-pool:
    legality: gladiator

examples:
  - file: examples/gladiator.txt
