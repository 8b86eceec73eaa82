version: 1
name: Primordial
description: >
  Forty cards of one set, with exactly two rares and six uncommons. A card has the rarity that it
  has in that set, and a mythic counts as a rare. Basic lands come from anywhere.
extends: constructed

parameters:
  set:
    type: set
    infer: true
    description: The set that the deck is built from.

rules:
  deck-size:
    count: {exactly: 40}
  sideboard-size:
    count: {max: 0}
  one-set:
    only: {of: "-t:basic", cards: "e:$set"}
    description: Every card but the basic lands was printed in the set.
  rares:
    count: {of: "e:$set r>=rare -t:basic", noun: rares, exactly: 2}
  uncommons:
    count: {of: "e:$set r:uncommon -t:basic", noun: uncommons, exactly: 6}

examples:
  - name: Magic 2010
    deck: |
      1 Shivan Dragon
      1 Ball Lightning
      2 Fireball
      2 Prodigal Pyromancer
      2 Dragon Whelp
      4 Lightning Bolt
      4 Goblin Piker
      4 Canyon Minotaur
      3 Lightning Elemental
      17 Mountain
  - name: a card of another set
    deck: |
      1 Shivan Dragon
      1 Ball Lightning
      2 Fireball
      2 Prodigal Pyromancer
      2 Dragon Whelp
      4 Lightning Bolt
      4 Goblin Piker
      4 Canyon Minotaur
      3 Lava Spike
      17 Mountain
    breaks: [one-set]
  - name: the set is given
    deck: 40 Mountain
    parameters: {set: ice}
    breaks: [rares, uncommons]
