version: 1
name: Alphabet
description: >
  One spell for each letter from A to Z, and lands for the rest. Éowyn is an E, and a card with
  two names goes by the first, so Bonecrusher Giant is no S.
extends: vintage

rules:
  letters:
    values: {value: letter, of: "-t:land", min: 26}
  one-of-each:
    count: {for_each: letter, of: "-t:land letter:$letter", noun: $letter spells, max: 1}

examples:
  - file: decks/alphabet-legal.txt
  - file: decks/alphabet-illegal.txt
    breaks: [letters, one-of-each]
