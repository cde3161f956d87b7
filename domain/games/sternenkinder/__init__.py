"""Sternenkinder: its battles, their odds, and the Distant War. The rule ids are in docs/games/distant-war.md."""

from starledger.domain.games.sternenkinder.distant_war import DISTANT_WAR
from starledger.domain.games.sternenkinder.odds import ODDS

__all__ = ["DISTANT_WAR", "ODDS"]
