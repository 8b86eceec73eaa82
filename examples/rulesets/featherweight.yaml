version: 1
name: Featherweight
description: >
  Modern, with mana values that add up to 60 at most, and ten points to spend: three for a
  planeswalker, one for any other legend, and two for Lightning Bolt.
extends: modern

rules:
  weight:
    sum: {value: mana_value, zones: [main], max: 60}
  points:
    points:
      max: 10
      cards: {Lightning Bolt: 2}
      groups:
        - {cards: "t:planeswalker", points: 3}
        - {cards: "t:legendary", points: 1}

examples:
  - name: just at both limits
    deck: |
      2 Lightning Bolt
      1 Koth of the Hammer
      3 Ragavan, Nimble Pilferer
      4 Inferno Titan
      4 Glorybringer
      4 Shock
      3 Goblin Guide
      39 Mountain
  - deck: |
      4 Koth of the Hammer
      4 Inferno Titan
      4 Glorybringer
      1 Shock
      47 Mountain
    breaks: [weight, points]
