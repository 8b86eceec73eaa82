"""Many decks at once: files, archives and registration sheets."""
