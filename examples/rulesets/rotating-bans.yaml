version: 1
name: Seasons League
description: Modern, in which each season bans the cards that won the one before.
extends: modern

rules:
  winter-bans:
    ban: [Lightning Bolt, Thoughtseize]
    from: 2026-01-01
    until: 2026-03-31
  spring-bans:
    ban: [Counterspell, Fatal Push]
    from: 2026-04-01
    until: 2026-06-30

examples:
  - {deck: "4 Lightning Bolt\n56 Mountain", date: 2026-03-31, breaks: [winter-bans]}
  - {deck: "4 Lightning Bolt\n56 Mountain", date: 2026-04-01}
