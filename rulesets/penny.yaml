version: 1
name: Penny Dreadful
description: The season's list of cheap Magic Online cards.
aliases: [pd]
extends: constructed

rules:
  card-pool:
    legality: penny

examples:
  - file: examples/penny.txt
