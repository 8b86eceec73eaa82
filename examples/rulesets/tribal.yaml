version: 1
name: Tribal
description: At least a third of the deck shares one creature type. Changelings count.
extends: legacy

rules:
  tribe:
    shared: {value: creature_type, by: 1/3}

examples:
  - file: ../decks/pauper-legal.txt
  - name: a changeling is the twentieth Elf
    deck: |
      4 Llanowar Elves
      4 Fyndhorn Elves
      4 Priest of Titania
      4 Elvish Archdruid
      3 Imperious Perfect
      1 Universal Automaton
      40 Forest
  - file: ../decks/modern-legal.txt
    breaks: [tribe]
