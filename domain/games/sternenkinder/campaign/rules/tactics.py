"""Declaring cards before the battles, and bringing them to bear."""

from dataclasses import asdict
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.points import PHASE_END
from starledger.domain.games.sternenkinder.campaign.rules import clashes
from starledger.domain.games.sternenkinder.campaign.state.lineups import LINED_UP, Fight
from starledger.domain.games.sternenkinder.campaign.state.tactics import AHEAD, BATTLES_LOOM, PLAYS, TACTICS
from starledger.domain.games.sternenkinder.campaign.wording.terms import TERMS

_PLAYS = Line("plays-in-battle", "{seat} plays {card} at {system}.")

TERMS["theatre"] = lambda theatre, names: "in space" if theatre == "space" else "on the ground"


def look_ahead(g: Galaxy) -> bool:
    """Returns whether anything may be fought."""
    g.set(AHEAD, [asdict(fight) for fight in clashes.due(g, foreseen=True)])
    if g.get(AHEAD):
        for seat in g.players:
            BATTLES_LOOM.fire(g, seat)
    return bool(g.get(AHEAD) or clashes.due(g))


def _plays_for(g: Galaxy, fight: Fight) -> list[dict[str, Any]]:
    return [
        play
        for play in g.get(PLAYS)
        if fight.kind not in ("mock", "bombardment")
        and (play["args"]["system"], play["args"]["theatre"]) == (fight.system, fight.theatre)
        and set(play["leaders"]) <= {*fight.seats[0], *fight.seats[1]}
    ]


def _bring_to_bear(use: Use) -> None:
    """A player who takes no part names the side as `other`."""
    fight, sides = use["fight"], use["sides"]
    for play in _plays_for(use.g, fight):
        index = fight.side_of(play["args"].get("other", play["seat"]))
        args = play["args"] | {"side": sides[index], "enemy": sides[1 - index], "fight": fight}
        TACTICS[play["action"]][0](Use(use.g, play["seat"], play["card"], play["at"], args))


def spend_plays(g: Galaxy, fight: Fight) -> None:
    for play in _plays_for(g, fight):
        g.remove(PLAYS, play)
        _PLAYS(g, seat=play["seat"], card=play["card"], system=fight.system)
        if then := TACTICS[play["action"]][1]:
            then(Use(g, play["seat"], play["card"], play["at"], play["args"].copy()))


def _tidy(use: Use) -> None:
    use.g.set(AHEAD, [])
    use.g.set(PLAYS, [])


RULES = [LINED_UP.then(_bring_to_bear), PHASE_END.then(_tidy, phase="battles")]
