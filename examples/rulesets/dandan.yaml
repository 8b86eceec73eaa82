version: 1
name: Dandân
description: One deck of 80 cards that both players share, with ten Dandân and no single copies.
extends: constructed

rules:
  card-pool:
    only: "f:vintage"
  deck-size:
    count: {exactly: 80}
  sideboard-size:
    count: {max: 0}
  copies:
    copies: {min: 2, max: 10}
  fish:
    count: {of: [Dandân], noun: Dandân, exactly: 10}

examples:
  - deck: |
      10 Dandân
      8 Memory Lapse
      4 Accumulated Knowledge
      2 Brainstorm
      2 Crystal Spray
      2 Mystical Tutor
      2 Lonely Sandbar
      50 Island
  - deck: |
      10 Dandân
      1 Brainstorm
      69 Island
    breaks: [copies]
