"""What each format allowed on past days: the records, and a view of the cards as on one day."""
