"""The three loot decks. A choice that is passed up gives the card's other reward."""
