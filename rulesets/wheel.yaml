version: 1
name: The Wheel
description: >
  The seventy-two shared cards of Wheel of Fortune, each filling one slot.

  A card that could fill several slots fills whichever makes the Wheel legal. No Aura is one of the
  enchantments, since those become world enchantments when flipped. A tap symbol in reminder text,
  or in an ability that an artifact gives away, is not its cost. The X card is written "1 X Card",
  or is whichever real card is left over. There is no four-copy limit, as the slots ask for five of
  a kind. The base's pool, bans and restrictions hold for every card but the X card.
extends: $base

parameters:
  base:
    type: format
    based_on: constructed
    default: vintage
    description: The format whose card pool, bans and restrictions the group plays with.

cards:
  - {name: X Card, aliases: [X, The X Card], type_line: Card}

rules:
  # The slots add up to 72, and say better than a count what is missing.
  deck-size: off
  copies: off
  sideboard-size:
    count: {zones: [sideboard], max: 0}
  companion:
    minor: true
    count: {zones: [companion], max: 0}

  slots:
    slots:
      title: The Wheel
      slots:
        - name: basic $subtype
          cards: "t:basic t=$subtype"
          count: 4
          for_each: {subtype: [Plains, Island, Swamp, Mountain, Forest]}
        - name: nonbasic land
          cards: "t=land -t:basic"
        - name: $color creature Aura
          cards: 't=aura c:$color o:/^enchant .*\bcreature/'
          for_each: color
        - name: $color instants
          cards: "t:instant c:$color"
          count: 5
          for_each: color
        - name: $color sorceries
          cards: "t:sorcery c:$color"
          count: 2
          for_each: color
        - name: $color enchantment
          cards: "t:enchantment -t=aura c:$color"
          for_each: color
        - name: artifacts that do not tap
          cards: "t:artifact -is:tapcost"
          count: 5
        - name: the X card
          free: true

aims:
  # Whatever the Wheel turns up should be a surprise, and be within reach of six basic lands.
  playsets: {copies: 1}
  every-color: {colors: 5}
  creatures: {share: 1/24}
  cheap: {share: 1/3}
  middling: {share: 1/3}
  costly: {share: 1/15}

examples:
  - file: ../examples/decks/wheel-legal.txt
  - file: ../examples/decks/wheel-illegal.txt
    breaks: [slots]
