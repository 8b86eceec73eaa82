"""A deck as a value that never changes. It knows no file, no rule and no finding."""
