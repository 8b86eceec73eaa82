version: 1
name: Wheel of Fortune
description: >
  A player's deck for Wheel of Fortune; the shared cards are a format of their own, The Wheel. The
  deck follows its base format, has two colors or more, and has six basic lands of each, so that it
  can cast what the Wheel turns up.

  The colors are those of the main deck's cards, not their identities and not the sideboard's, as
  those are what is cast. A hybrid card is both colors. Snow basics count, and dual lands do not,
  since they are not basic.
aliases: [wof]
extends: $base

parameters:
  base:
    type: format
    based_on: constructed
    default: vintage
    description: The format whose card pool, bans and restrictions the group plays with.

rules:
  two-colors:
    values: {value: color, min: 2}
  basic-lands:
    count:
      for_each: color
      of: "t:basic t:land id=$color"
      noun: $color basic lands
      min: 6

examples:
  - file: ../examples/decks/wheel-of-fortune-legal.txt
  - file: ../examples/decks/wheel-of-fortune-illegal.txt
    breaks: [basic-lands, restricted]
