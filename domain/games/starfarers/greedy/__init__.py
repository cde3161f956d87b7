"""A bot that saves for one thing at a time, trades towards it, and flies to the best point nearby."""

from starledger.domain.games.starfarers.greedy.answers import greedy

__all__ = ["greedy"]
