# Uses every key and rule kind of version 1.
version: 1
name: Version One
description: Must load, and judge alike, in every later release.
aliases: [first]
extends: [$base]
parameters:
  base: {type: format, default: commander, based_on: commander-construction, description: Parent.}
  players: {type: integer, min: 1, max: 4, default: 2}
  strict: {type: boolean, default: true}
  mood: {type: text, choices: [calm, wild], default: calm}
  home: {type: set, default: tst}
  stock: {type: decklist}
zones:
  stock: {headers: [Cupboard], aside: true}
  spare: {ignored: true, default: false, takes: [Relic]}
cards:
  - {name: Own Card, aliases: [Mine], type_line: Artifact, mana_cost: "{1}", speed: F}
rules:
  companion: off
  deck-size: {count: {exactly: 2 + 5 * $players, rulebreakers: null}, reference: House 1}
  copies: {copies: {max: 2, except: "t:basic", card_text: false}}
  commanders: {commanders: {eligible: "t:legendary", pairs: false, noun: a legend}}
  color-identity: {color_identity: {colorless_basics: true}, severity: warning}
  card-pool: {legality: {key: commander, by_printing: true}}
  home: {only: {cards: "in:$home or is:custom", of: "-t:land", noun: home cards}}
  mercy: {unban: [Outlaw], as_of: 2026-12-25}
  bans: {ban: {cards: "c:r o:/burn/", zones: [main]}, reason: Too hot., when: {strict: true}}
  rare: {restrict: [Cub], description: One Cub.}
  pair: {ban_together: [Cub, Outlaw]}
  lands: {count: {for_each: color, of: "t:basic id=$color", noun: $color basics, min: 1, leeway: 0}}
  colors: {values: {value: color, max: 1}, when: {players: {min: 2}, mood: [calm]}}
  tribe: {shared: {value: creature_type, by: 1/2}}
  stocked: {within: {pool: [stock], except: "t:basic"}}
  points: {points: {max: 1, cards: {Cub: 1}}}
  level: {tiers: {of: "t:creature", noun: creatures, name: level, limits: [1, 2], chosen: 2}}
  hello: {note: Hello., severity: info}
  places:
    slots:
      title: Places
      leftovers: true
      slots:
        - {name: $color spell, cards: "c:$color", count: 1, for_each: {color: [green, blue]}}
        - {name: anything, cards: "mv>9", free: true}
  sides:
    classes:
      sort: [{cards: "field:speed=F", class: quick, reason: it says so, firm: true}]
      otherwise: slow
      balance: [quick, slow]
      tolerance: 3
examples:
  - {name: an example, deck: 1 Forest, parameters: {players: 1}, custom_cards: [], breaks: [deck-size]}
