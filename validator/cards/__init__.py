"""Card facts: the model, the snapshot that stores them, and the Scryfall sync."""
