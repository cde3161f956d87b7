"""The text form of a match's table, for the terminal and for mail."""

from collections.abc import Sequence

from starledger.domain.kernel import Panel
from starledger.domain.kernel.panels import plain_panels
from starledger.domain.match.views import MatchView
from starledger.infra.games import Games


def panels_of(games: Games, view: MatchView, names: Sequence[str]) -> list[Panel]:
    try:
        return games[view["game"]].panels(view["table"], view["seat"], names)
    except Exception:
        # The game is not installed here, or the table is of other rules than the installed ones.
        return plain_panels(view["table"], view["seat"], names)
