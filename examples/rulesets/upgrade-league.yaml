version: 1
name: Upgrade League
description: A given Commander deck, with up to ten cards swapped. Basic lands change freely.
extends: commander

parameters:
  precon: {type: decklist, description: The list that the deck started from.}
  swaps: {type: integer, default: 10, description: How many cards may be new.}

zones:
  precon: {aside: true}

rules:
  swaps:
    within: {pool: [precon], swaps: $swaps, except: "t:basic"}

examples:
  - file: decks/upgrade-league-legal.txt
  - file: decks/upgrade-league-legal.txt
    parameters: {swaps: 9}
    breaks: [swaps]
  - name: the given list is missing
    file: ../decks/commander-legal.txt
    breaks: [swaps]
