version: 1
name: Limited
description: >
  Forty cards or more from a draft or a sealed pool, with any number of copies. Whatever was not
  played is the sideboard. To check the deck against the pool, give the pool too, by itself or under
  a Pool header.
aliases: [sealed, draft]
extends: constructed

parameters:
  pool:
    type: decklist
    description: The cards that the player opened or drafted. Basic lands are always allowed.

zones:
  pool: {headers: [Sealed Pool, Card Pool], aside: true}
  # Here the sideboard is what was not played, so nothing in it makes a side deck.
  attractions: {takes: null}
  stickers: {takes: null}

rules:
  deck-size:
    count: {min: 40}
    reference: CR 100.2b
  sideboard-size: off
  copies: off
  pool:
    within: {pool: [pool], except: "t:basic"}
    reference: CR 100.2b
  traditional-cards:
    description: No plane, scheme, Attraction or sticker sheet is part of the deck.
    minor: true
    # A drafted conspiracy waits in the sideboard.
    only: {zones: [commander, main]}
    reference: CR 108.2a
  no-ante:
    only: "-is:ante"
    description: No card is played for ante.
    reference: CR 407.3
  attraction-deck-size:
    minor: true
    count: {min: 3}
    reference: CR 718.2
  sticker-deck-size:
    minor: true
    count: {min: 0, max: 3}
    reference: CR 123.2b
  side-deck-copies: off

examples:
  - file: ../examples/decks/limited-legal.txt
  - file: ../examples/decks/limited-illegal.txt
    breaks: [pool]
