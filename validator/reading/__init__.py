"""Input to a Reading: a frozen deck, what the reader found, and the readings that rival it."""
