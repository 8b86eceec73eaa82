"""One rule kind a file: its options, its check and its entry in the manual."""
