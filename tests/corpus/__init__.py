"""Tests on other people's data, read from the folder that VALIDATOR_CORPUS names.

default-cards.jsonl.gz, sets.json   cards and sets in Scryfall's shape
scryfall-objects.jsonl              whole Scryfall objects of many layouts
legal-decks.jsonl                   real decks: id, format, text
banned-precons.jsonl                the same, with the banned `cards`
dated-decks.jsonl, bracket-decks.jsonl   more real decks, not all legal today
variants.json.gz                    combos in Commander Spellbook's shape, rebuilt from extracts
variants-untagged.json.gz           more of them, without tags, for the benchmark
messy-cases.jsonl                   small files as people save them: id, format, text, args
exports/, exports/expected.json     files as deckbuilders save them, and their totals
"""
