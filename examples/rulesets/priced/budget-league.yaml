version: 1
name: Budget League
description: Commander with a budget for the deck and one for each card. Basic lands are free.
extends: commander

parameters:
  budget: {type: integer, default: 100, description: Dollars for the whole deck.}
  per_card: {type: text, default: "5", description: "Dollars for any one card, such as 2.50."}

rules:
  deck-budget:
    sum: {value: usd, of: "-t:basic", max: $budget, max_each: $per_card}

examples:
  - deck: &cheap |
      Commander
      1 Goreclaw, Terror of Qal Sisma

      Deck
      1 Cultivate
      1 Ghalta, Primal Hunger
      97 Forest
  - deck: *cheap
    parameters: {budget: 0}
    breaks: [deck-budget]
  - name: within the deck's budget, but not a card's
    deck: |
      Commander
      1 Goreclaw, Terror of Qal Sisma

      Deck
      1 Ancient Tomb
      98 Forest
    parameters: {budget: 1000}
    breaks: [deck-budget]
