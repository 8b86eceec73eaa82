"""What a judgment found, and one renderer for each way of showing it."""
