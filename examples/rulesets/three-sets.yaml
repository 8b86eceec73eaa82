version: 1
name: Three Sets
description: >
  Cards other than basic lands are commons and uncommons of three sets at most. A line that names
  a printing is held to it.
extends: legacy

rules:
  sets:
    values: {value: set, of: "-t:basic", by_printing: true, max: 3}
  rarities:
    values: {value: rarity, of: "-t:basic", by_printing: true, allowed: [common, uncommon]}

examples:
  - deck: |
      4 Lightning Bolt (M10)
      4 Llanowar Elves (M19)
      4 Counterspell (7ED)
      4 Giant Growth
      44 Forest
  - deck: |
      4 Lightning Bolt (M10)
      4 Llanowar Elves (M19)
      4 Counterspell (7ED)
      4 Serra Angel (8ED)
      44 Forest
    breaks: [sets, rarities]
