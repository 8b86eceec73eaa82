"""Card selectors in Scryfall's search syntax, compiled to predicates."""
