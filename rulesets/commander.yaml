version: 1
name: Commander
description: >
  A hundred cards, one of each, within the color identity of one commander or a pair.
  The report lists the Game Changers and the lowest bracket that they allow. That a commander or a
  companion counts among them is unconfirmed, and the likelier reading.
aliases: [edh, cedh, elder dragon highlander]
extends: commander-construction

parameters:
  bracket:
    type: integer
    min: 1
    max: 5
    description: Enforce this bracket's limit on Game Changers. Its other limits are not checked.

rules:
  card-pool:
    legality: commander
  companion-bans:
    minor: true
    # Scryfall cannot say this, so the list is ours.
    ban: {cards: ["Lutri, the Spellchaser"], zones: [companion]}
    as_of: 2026-02-09
  bracket:
    tiers:
      of: "is:gamechanger"
      zones: [commander, main, companion]
      noun: Game Changers
      name: bracket
      limits: [0, 0, 3]
      chosen: $bracket

examples:
  - file: ../examples/decks/commander-legal.txt
  - file: ../examples/decks/commander-illegal.txt
    breaks: [color-identity, card-pool]
