"""Plays the bot seats, seeing no more than a person in that seat would."""
