"""Players, the catalogue of games, and the list of matches."""
