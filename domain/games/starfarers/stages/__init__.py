"""The stages of a match: the set-up, and then the phases of each turn."""
