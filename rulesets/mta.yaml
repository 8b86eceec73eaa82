version: 1
name: "Magic: The Alternative"
description: >
  Sixty-four cards and a sideboard of sixteen, in a game with five card types and no supertypes.
  Only six of its cards were published.

  Other names come from Scryfall, with no ban list, so that a deck can be built at all; copies are
  counted over deck and sideboard together, and no card's text raises the limit, since the rule has
  no exception; and a basic land of Scryfall's costs 0 while any other is held to four, since
  nonbasic lands are meant to cost more.
aliases: [the alternative]
invented_cards: true

parameters:
  match:
    type: boolean
    default: true
    description: Match play, which needs the sideboard. Otherwise it may be left out.

cards:
  - {name: Flash Counter, speed: I, type_line: Sorcery, mana_cost: "{3}{U}{U}"}
  - {name: Island, speed: I, type_line: Land — Island, mana_cost: "{0}"}
  - {name: Volcanic Island, speed: I, type_line: Land — Island Mountain, mana_cost: "{2}"}
  - {name: Shock, speed: F, type_line: Sorcery, mana_cost: "{1}{R}"}
  - name: Wall of Stone
    speed: S
    type_line: Creature — Wall
    mana_cost: "{1}{R}{R}"
    power: "0"
    toughness: "8"
    keywords: [banding, haste, multiblock 1]
  - {name: Mason, speed: S, type_line: Creature — Worker, mana_cost: "{W}", power: "0", toughness: "1"}

rules:
  deck-size:
    count: {exactly: 64}
  sideboard-size:
    count: {zones: [sideboard], exactly: 16}
    when: {match: true}
  casual-sideboard-size:
    count: {zones: [sideboard], exactly: 16, or_none: true}
    when: {match: false}
  no-commander:
    minor: true
    count: {zones: [commander], max: 0}
  no-companion:
    minor: true
    count: {zones: [companion], max: 0}

  copies:
    copies:
      max: 4
      except: "t=land types=1 mv=0 (is:custom or t:basic)"
      card_text: false
    description: At most four copies of a card, unless land is its only type and it costs 0.

  names:
    description: A card's name holds only the letters A to Z and spaces.
    only: {cards: "-name:/[^A-Za-z ]/", noun: cards whose names hold only A to Z and spaces}

  types:
    # A Magic instant is a fast sorcery, an enchantment is an Enchant, and Kindred is ignored.
    values:
      value: type
      zones: [main, sideboard]
      allowed: [Sorcery, Land, Enchant, Artifact, Creature, Instant, Enchantment, Kindred, Tribal]
  traditional-cards:
    minor: true
    ban: "t:attraction or t:contraption"
    reason: It belongs to a side deck, and this game has none.

  supertypes:
    count:
      zones: [main, sideboard]
      of: "is:custom (t=legendary or t=basic or t=snow or t=world)"
      noun: custom cards with supertypes
      max: 0
    severity: warning
    description: No custom card is legendary, basic, snow or world.
    reason: Nothing is legendary or basic in this game, so take that word out of the type line.

  keywords:
    values:
      value: keyword
      zones: [main, sideboard]
      allowed:
        [flying, regeneration, protection, trample, haste, first-strike, multiblock, banding, enchant]
    severity: warning
    reason: More keywords may be added, so agree on it before you play.

  known-speeds:
    minor: true
    values: {value: "field:speed", zones: [main, sideboard], allowed: [I, F, S, instant, fast, slow]}
  speeds:
    description: >
      Every card is instant, fast or slow. A custom card can give its own speed. Otherwise a land
      is instant, a Magic instant is fast, and the rest are slow.
    classes:
      title: Speeds
      zones: [main, sideboard]
      labels: false
      sort:
        - {class: instant, cards: "field:speed=I or field:speed=instant", reason: it gives its own speed}
        - {class: fast, cards: "field:speed=F or field:speed=fast", reason: it gives its own speed}
        - {class: slow, cards: "field:speed=S or field:speed=slow", reason: it gives its own speed}
        - {class: instant, cards: "t=land", reason: it is a land}
        - {class: fast, cards: "t:instant", reason: it is a Magic instant}
      otherwise: slow

aims:
  lands: {cards: "t=land mv=0 (is:custom or t:basic)", share: 2/5}
  creatures: {cards: "t:creature", share: 1/3}
  cheap: {cards: "-t:land mv<=2", share: 1/4}
  middling: {cards: "mv>=3 mv<=4", share: 1/4}
  costly: {cards: "mv>=5", share: 1/10}
  playsets: {copies: 4}

examples:
  - file: ../examples/decks/mta-legal.txt
  - file: ../examples/decks/mta-illegal.txt
    breaks: [copies, names, types]
