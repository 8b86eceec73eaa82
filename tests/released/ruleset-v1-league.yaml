# Uses the keys and rule kinds that version 1 gained after ruleset-v1.yaml.
version: 1
name: Winter League
description: Must load, and judge alike, in every later release.
invented_cards: true
parameters:
  set: {type: set, infer: true, choices: [old, mid, tst]}
  banned: {type: list, items: card, max: 3, default: [Mountain]}
  sets: {type: list, items: set, min: 1, default: [old, tst]}
  moods: {type: list, choices: [calm, wild], default: [calm]}
  start: {type: decklist}
zones:
  start: {aside: true}
nicknames:
  Boss: Chief
rules:
  deck-size: {count: {min: 10}}
  leaders:
    commanders:
      eligible: "t:legendary"
      pairs: false
      pairings: [{first: "t:creature", second: "t:planeswalker"}]
  winter: {ban: $banned, from: 2026-01-01, until: 2026-03-31}
  spring: {ban: [Walker], from: 2026-04-01}
  one-set: {only: {of: "-t:basic", zones: [main], cards: "e:$set"}}
  chosen-sets: {only: "e:$sets", when: {sets: {min: 2}, moods: calm}, severity: warning}
  no-gold: {ban: {cards: "border:gold", by_printing: true}}
  budget: {sum: {value: usd, of: "t:legendary", max: 14, max_each: 11.50}}
  weight: {sum: {value: mana_value, zones: [main], max: 3}}
  few-rocks: {ratio: {of: "t:artifact", to: "-t:legendary", max: 1/4, noun: rocks}}
  pairs-of-lands: {copies: {of: "t:basic", except: [Forest], min: 2}}
  letters: {values: {value: letter, of: "-t:basic", allowed: [c, w]}}
  printed: {values: {value: set, by_printing: true, zones: [commander], max: 1}}
  points: {points: {max: 3, cards: {Chief: 0}, groups: [{cards: "mv=1", points: 1}]}}
  swaps: {within: {pool: [start], except: "t:basic", swaps: 1}}
  no-combos: {ban_combos: {max_cards: 2, tags: [Ruthless]}}
  level:
    tiers:
      of: "t:planeswalker"
      noun: walkers
      limits: [1]
      chosen: 1
      strict: true
      signs:
        rocks: {noun: rocks, of: "produces:c", limits: [3]}
        combos: {noun: small combos, max_cards: 2, usual: [0], safe: [0]}
  two-leaders:
    note: Two commanders share one tax.
    severity: info
    minor: true
    when_format: {min_deck: 10}
    when_deck: [{count: {zones: [commander], min: 2}}]
  own-commander: {exclusive: {among: event, zones: [commander], max_decks: 1}}
  pairs-of-players: {team: {exactly: 2}}
aims:
  lands: {cards: "t:basic", share: 4/5}
  legends: {cards: "t:legendary", share: 1/5, copies: 1, always: true}
  one-color: {colors: 1}
examples:
  - deck: "Commander\n1 Boss\n\nDeck\n1 Rock\n2 Mountain\n6 Forest"
    parameters: {start: 1 Chief}
    date: 2026-03-31
    breaks: [winter, letters]
