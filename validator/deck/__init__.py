"""From a list as it was read to a deck that rules can judge: cards identified, zones settled."""
