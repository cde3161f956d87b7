"""All English of the game. The rules only name things."""
