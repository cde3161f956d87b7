"""The `greedy` bot: it prices dice, credits and tiles in VP, and takes what is worth most now."""

from starledger.domain.games.roll.greedy.answers import greedy

__all__ = ["greedy"]
