version: 1
name: Rainbow Stairwell
description: >
  In each color and in colorless artifacts, exactly one card of each mana value from 1 to 6.
  The rest of the sixty cards are lands.
extends: legacy

rules:
  no-gold:
    ban: "c:m"
    reason: It is multicolored.
  stairwell:
    slots:
      title: The stairs
      of: "-t:land"
      slots:
        - name: $color $mana_value
          cards: "c:$color mv=$mana_value"
          for_each: {color: [white, blue, black, red, green], mana_value: [1, 2, 3, 4, 5, 6]}
        - name: artifact $mana_value
          cards: "t:artifact c:c mv=$mana_value"
          for_each: {mana_value: [1, 2, 3, 4, 5, 6]}

examples:
  - file: decks/rainbow-stairwell-legal.txt
  - file: decks/rainbow-stairwell-illegal.txt
    breaks: [no-gold, stairwell]
