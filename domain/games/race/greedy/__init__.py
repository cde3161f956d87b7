"""The `greedy` bot: it prices everything in VP and takes what is worth most now, without search or memory."""

from starledger.domain.games.race.greedy.answers import greedy

__all__ = ["greedy"]
