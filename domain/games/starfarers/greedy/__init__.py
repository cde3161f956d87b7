"""A bot that saves for one thing at a time, trades towards it, and flies to the best point nearby."""

from starledger.domain.games.starfarers.greedy.answers import greedy, open_offer

__all__ = ["greedy", "open_offer"]
