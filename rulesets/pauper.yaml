version: 1
name: Pauper
description: Cards that have been common on paper or Magic Online, in any printing.
extends: constructed

rules:
  card-pool:
    legality: pauper

examples:
  - file: ../examples/decks/pauper-legal.txt
