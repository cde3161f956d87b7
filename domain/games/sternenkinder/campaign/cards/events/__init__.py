"""The event cards of the six decks."""
