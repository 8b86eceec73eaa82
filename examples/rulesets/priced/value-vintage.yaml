version: 1
name: Value Vintage
description: Vintage for $30, deck and sideboard together, by cheapest printing. Basic lands are free.
extends: vintage

rules:
  budget:
    sum: {value: usd, of: "-t:basic", max: 30}

examples:
  - deck: |
      4 Lightning Bolt
      4 Lightning Strike
      4 Shock
      48 Mountain
  - deck: |
      4 Ancient Tomb
      56 Mountain
    breaks: [budget]
