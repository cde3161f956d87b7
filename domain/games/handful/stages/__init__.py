"""The stages of a match."""
