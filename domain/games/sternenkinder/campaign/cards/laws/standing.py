"""The laws that anyone can propose at any time (SKC-91, SKC-135, SKC-136)."""

from collections.abc import Callable, Iterator

from starledger.domain.games.sternenkinder.campaign.core.cards import Card, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.house import HOUSE
from starledger.domain.games.sternenkinder.campaign.rules.crises import summon_kosme_fleet
from starledger.domain.games.sternenkinder.campaign.rules.sanctions import (
    TOP_LEVEL,
    can_be_sanctioned,
    change_sanctions,
    sanction_level,
)
from starledger.domain.games.sternenkinder.campaign.rules.victory import SUSPENDED, decide
from starledger.domain.games.sternenkinder.campaign.state import accounts, holdings, planets, systems
from starledger.domain.games.sternenkinder.campaign.state.heaven import (
    CHALLENGE,
    HEAVEN_PROVOKED,
    heaven_counter,
    raise_heaven,
)
from starledger.domain.games.sternenkinder.campaign.state.laws import (
    FAILED,
    LAWS,
    PASSED,
    REPEALED,
    active_laws,
    end_law,
    fact,
    law,
)
from starledger.domain.games.sternenkinder.campaign.state.relations import BROKE_PEACE, COUNCIL, federation

_SANCTION_LEVEL = "sanction-level"
_FIRST_ELECTION: int = COUNCIL["laws"]["first_election"]


def _no_crisis(use: Use) -> bool:
    return not SUSPENDED.holds(use.g, use.seat)


def _summon(use: Use) -> None:
    summon_kosme_fleet(use.g)


def _sanctioned(g: Galaxy) -> list[int]:
    return [seat for seat in g.players if sanction_level(g, seat)]


def _repealable(use: Use) -> list[str]:
    return [it for it in active_laws(use.g) if not fact(it, "permanent")] + [_SANCTION_LEVEL] * bool(_sanctioned(use.g))


def _marked_systems(use: Use) -> list[str] | None:
    """Of a law whose markers lie on the map."""
    found: list[str] | None = None if use["card"] == _SANCTION_LEVEL else use.of(use["card"]).counter("systems", None)
    return found


def _repeal(use: Use) -> None:
    g, card = use.g, use["card"]
    if card == _SANCTION_LEVEL:
        change_sanctions(g, use["other"], -1)
    elif holdings.in_force(g, card):
        REPEALED.fire_on(use.of(card), system=use.get("system"))
        end_law(g, card)
        if not fact(card, "stacks"):
            LAWS.shuffle_back(g, card)


def _sanctions(level: int, german: str, name: str, text: str, deserves: Callable[[Galaxy, int], object]) -> Card:
    unlimited = level == TOP_LEVEL

    def accused(use: Use) -> Iterator[int]:
        g = use.g
        below = (seat for seat in g.others(use.seat) if sanction_level(g, seat) < level)
        return (seat for seat in below if deserves(g, seat) and can_be_sanctioned(g, seat, unlimited=unlimited))

    def impose(use: Use) -> None:
        if (by := level - sanction_level(use.g, use["other"])) > 0:
            change_sanctions(use.g, use["other"], by, unlimited=unlimited)

    return law(
        f"sanctions-{level}", german, text, PASSED.then(impose), source="always", name=name, targets={"other": accused}
    )


def _broke_the_peace(g: Galaxy, seat: int) -> bool:
    return g.get(BROKE_PEACE[seat]) in (g.round, g.round - 1)


def _is_a_menace(g: Galaxy, seat: int) -> bool:
    members = federation(g, seat)
    return (
        sanction_level(g, seat) == 2
        or any(systems.tile(g, system) == systems.HOME for system in planets.colonies(g, seat))
        or sum(accounts.victory_points(g, it) for it in members) >= HOUSE["victory"]["points"] * len(members) - 2
    )


DEFINITIONS = [
    law(
        CHALLENGE,
        "Den Himmel herausfordern",
        "If it passes, the Kosme fleet appears in the galactic centre. Each time it fails, its counter rises by 1. "
        "Each point on the counter adds as many yes votes as there are players. "
        "The fleet also appears once the counter reaches twice the number of players.",
        PASSED.then(_summon),
        FAILED.then(lambda use: raise_heaven(use.g, seat=use.seat)),
        HEAVEN_PROVOKED.then(_summon, when=lambda use: use.counter() >= 2 * len(use.g.seats)),
        source="always",
        name="Challenge Heaven",
        needs=_no_crisis,
        standing_votes=lambda g: heaven_counter(g) * len(g.seats),
    ),
    law(
        "repeal",
        "Gesetz aufheben",
        "Removes one law in force, one marker of a law that stacks, or one sanction level of one player.",
        PASSED.then(_repeal),
        source="always",
        targets={
            "card": _repealable,
            "other": lambda use: _sanctioned(use.g) if use["card"] == _SANCTION_LEVEL else None,
            "system": _marked_systems,
        },
    ),
    _sanctions(
        1,
        "Sanktionen (einfach)",
        "Light sanctions",
        "A player who declared a war or ended a treaty in this round or the last goes to sanction level 1: "
        "no new trade treaties, 1 culture upkeep and 1 vote less.",
        _broke_the_peace,
    ),
    _sanctions(
        2,
        "Sanktionen (schwer)",
        "Heavy sanctions",
        "A player at sanction level 1 goes to level 2: all their treaties end and they can make none but a ceasefire. "
        "In all they have 4 culture upkeep and 3 votes less.",
        sanction_level,
    ),
    _sanctions(
        3,
        "Sanktionen (Kapitalverbrechen)",
        "Capital sanctions",
        "A player who is at sanction level 2, holds another's home world or is within 2 points of victory goes to "
        "level 3: as level 2, and their units and planets may be attacked without war. "
        "In all they have 8 culture upkeep and 6 votes less.",
        _is_a_menace,
    ),
    law(
        "elect-sovereign",
        "Souverän bestimmen",
        "The proposer wins, with their federation. It takes two thirds of all votes, or three quarters for a member "
        "of a federation, and to abstain is to vote no. The proposer buys votes first, in the open. "
        f"From round {_FIRST_ELECTION}, with at least 3 players.",
        PASSED.then(lambda use: decide(use.g, federation(use.g, use.seat), "sovereign"), when=_no_crisis),
        source="always",
        name="Elect a sovereign",
        election=True,
        needs=lambda use: use.g.round >= _FIRST_ELECTION and len(use.g.players) > 2 and _no_crisis(use),
        targets={"other": lambda use: [use.seat]},
    ),
]
