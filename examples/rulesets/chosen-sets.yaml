version: 1
name: Chosen Sets
description: Sixty cards from the sets that the group has chosen, less the cards that it has voted out.
extends: constructed

parameters:
  sets:
    type: list
    items: set
    min: 1
    default: [isd, dka, avr]
    description: The sets that are in play.
  banned:
    type: list
    items: card
    default: []
    description: The cards that were voted out.

rules:
  card-pool:
    only: {of: "-t:basic", cards: "e:$sets"}
  voted-out:
    ban: $banned
    description: No card that was voted out is in the list.
    when: {banned: {min: 1}}

examples:
  - deck: |
      4 Delver of Secrets
      4 Thought Scour
      52 Island
  - name: other sets, and a ban
    deck: |
      4 Delver of Secrets
      4 Lightning Bolt
      4 Preordain
      48 Island
    parameters: {sets: [m10, m11], banned: [Preordain]}
    breaks: [card-pool, voted-out]
