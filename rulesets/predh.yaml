version: 1
name: PreDH
description: >
  Commander with the cards from before the 2011 Commander decks. That it is built as Commander
  is today is unconfirmed, and the likelier reading.
extends: commander-construction

rules:
  card-pool:
    legality: {key: predh, zones: [commander, main, companion, attractions, stickers]}

examples:
  - file: ../examples/decks/commander-legal.txt
