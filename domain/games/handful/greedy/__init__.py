"""A bot that settles what it can, strikes where it is clearly stronger, and keeps its cards moving."""

from starledger.domain.games.handful.greedy.answers import greedy

__all__ = ["greedy"]
