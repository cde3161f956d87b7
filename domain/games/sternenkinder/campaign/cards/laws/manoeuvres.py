"""The law of joint manoeuvres: one simulated battle a round, with stakes."""

from collections.abc import Iterator
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.actions import POLITICS, Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.goods import RESOURCES
from starledger.domain.games.sternenkinder.campaign.points import STEP_RESOLVED
from starledger.domain.games.sternenkinder.campaign.state import accounts, fights, units, voyages
from starledger.domain.games.sternenkinder.campaign.state.laws import law
from starledger.domain.games.sternenkinder.campaign.state.shares import from_the_accounts, offer_resources, shares_in

# `seat`, `force`, `team`, `units` and `stake`.
Entrant = dict[str, Any]
_TEAMS = ("red", "blue")
_FORCES = {"fleet": units.fleet, "army": units.army}

_WON = Line("manoeuvres-won", "{team} wins the joint manoeuvres.")
_UNDECIDED = Line("manoeuvres-undecided", "The joint manoeuvres have no winner, and any stakes return.")


def _bases(use: Use) -> Iterator[str]:
    places = dict.fromkeys(system for system, _ in units.units_of(use.g, use.seat))
    return (system for system in places if _FORCES[use["force"]](use.g, system, use.seat))


def _enter(use: Use) -> None:
    ids = [unit["id"] for unit in _FORCES[use["force"]](use.g, use["system"], use.seat)]
    voyages.spend_movement(use.g, ids)
    stake = accounts.lose(use, shares_in(use))
    entrant = {"seat": use.seat, "force": use["force"], "team": use["team"], "units": ids, "stake": stake}
    use.set_counter([*use.counter("entrants", []), entrant], "entrants")


def _winner(g: Galaxy, entrants: list[Entrant]) -> str | None:
    for force in _FORCES:
        red, blue = (
            [unit for it in entrants if (it["team"], it["force"]) == (team, force) for unit in it["units"]]
            for team in _TEAMS
        )
        if red and blue:
            side = fights.mock_battle(g, "space" if force == "fleet" else "ground", red, blue)
            return None if side is None else _TEAMS[side]
    return None


def _hold(use: Use) -> None:
    entrants: list[Entrant] = use.counter("entrants")
    use.set_counter([], "entrants")
    team = _winner(use.g, entrants)
    if team is None:
        _UNDECIDED(use.g)
        for entrant in entrants:
            accounts.gain(use.by(entrant["seat"]), entrant["stake"])
        return
    _WON(use.g, team=team)
    winners = [it for it in entrants if it["team"] == team]
    pot = {good: sum(it["stake"].get(good, 0) for it in entrants if it not in winners) for good in RESOURCES}
    for place, winner in enumerate(winners):
        # What does not divide goes to those who entered first.
        share = {good: (amount + len(winners) - 1 - place) // len(winners) for good, amount in pot.items()}
        accounts.gain(use.by(winner["seat"]), {good: share[good] + winner["stake"].get(good, 0) for good in share})
        offer_resources(use.by(winner["seat"]), 3)


DEFINITIONS = [
    law(
        "joint-manoeuvres",
        "Gemeinsame Manöver",
        "In each politics phase, each player may enter one fleet or army for red or blue, with a stake. It does not "
        "move this round. One battle is simulated, without losses: in space if both teams have a fleet, or else on "
        "the ground. The winners share the losers' stakes, and each gains 3 resources of their choice.",
        Action(
            "manoeuvres",
            "Enter the joint manoeuvres",
            _enter,
            [
                One("force", "With a fleet or an army?", tuple(_FORCES)),
                One("system", "Which one?", _bases),
                One("team", "For which team?", _TEAMS),
                *from_the_accounts("stake"),
            ],
            steps=POLITICS,
            once="round",
        ),
        STEP_RESOLVED.then(_hold, step=POLITICS, when=lambda use: use.counter("entrants")),
    )
]
