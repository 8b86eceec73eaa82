version: 1
name: One Letter
description: A Vintage deck whose spells all start with the same letter. Lands are free.
extends: vintage

parameters:
  letter:
    choices: [A, B, C, D, E, F, G, H, I, J, K, L, M, "N", O, P, Q, R, S, T, U, V, W, X, "Y", Z]
    infer: true
    description: The letter that the spells start with.

rules:
  one-letter:
    only: {of: "-t:land", cards: "letter:$letter"}

examples:
  - deck: |
      4 Lightning Bolt
      4 Lava Spike
      4 Lightning Helix
      48 Mountain
  - deck: |
      4 Lightning Bolt
      4 Lava Spike
      4 Shock
      48 Mountain
    breaks: [one-letter]
  - name: the letter is given
    deck: |
      4 Lightning Bolt
      56 Mountain
    parameters: {letter: S}
    breaks: [one-letter]
