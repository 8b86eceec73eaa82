version: 1
name: "Tiny Leaders: Reborn"
description: >
  Fifty cards of mana value 3 or less, one of each, with commanders as in Brawl and a sideboard of
  up to ten. Unconfirmed, and decided here: a split card is judged by each half, as Scryfall does,
  and a colorless commander gets no basic land type.
aliases: [tiny leaders]
extends: brawl-construction

rules:
  deck-size:
    count: {exactly: 50}
  sideboard-size:
    count: {zones: [sideboard, companion], max: 10}
  color-identity:
    color_identity: {colorless_basics: false}
  mana-value:
    only: {cards: "facemv<=3", noun: cards with mana value 3 or less on every face}
  card-pool:
    legality: tlr
  commander-bans:
    # Under this key, Scryfall's "restricted" means banned as commander.
    ban: {cards: "restricted:tlr", zones: [commander]}

examples:
  - file: examples/tlr.txt
