version: 1
name: Companions
description: The ten companions and their conditions.
abstract: true

rules:
  companion:
    minor: true
    reference: CR 702.139
    companion:
      conditions:
        Gyruda, Doom of Depths:
          only: "mv:even"
        Jegantha, the Wellspring:
          only: {cards: "-is:repeatedsymbol", noun: cards with no symbol twice in their mana cost}
        Kaheera, the Orphanguard:
          only:
            of: "t:creature"
            cards: "t=cat or t=elemental or t=nightmare or t=dinosaur or t=beast or is:changeling"
            noun: Cats, Elementals, Nightmares, Dinosaurs and Beasts
        Keruga, the Macrosage:
          only: {of: "-t:land", cards: "mv>=3"}
        Lurrus of the Dream-Den:
          only: {of: "is:permanent", cards: "mv<=2"}
        Lutri, the Spellchaser:
          copies: {max: 1, except: "t:land", card_text: false}
        Obosh, the Preypiercer:
          only: {of: "-t:land", cards: "mv:odd"}
        Umori, the Collector:
          shared: {of: "-t:land", value: type}
        Yorion, Sky Nomad:
          count: {over_minimum: 20}
        Zirda, the Dawnwaker:
          only: {of: "is:permanent", cards: "is:activated"}
