"""From what is wrong to a legal deck: searches, what may be added, edits, and repair."""
