version: 1
name: Five-Color
description: 250 cards or more, and at least 20 of each color. A gold card counts for one of its colors.
extends: vintage

rules:
  deck-size:
    count: {min: 250}
  colors:
    slots:
      title: Colors
      leftovers: true
      slots:
        - {name: $color cards, cards: "c:$color", count: 20, for_each: color}

examples:
  - file: decks/five-color-legal.txt
  - file: decks/five-color-illegal.txt
    breaks: [colors]
