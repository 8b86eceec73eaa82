"""What the tests share: decks, made-up cards, a stand-in for Scryfall, and real servers."""
