"""The steps of a match. Each is a checkpoint, and returns the name of the next."""
