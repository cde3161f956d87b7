"""Cards that are played on one battle. They are declared together, just before the battles (SKC-18)."""

from collections.abc import Callable, Iterator
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.actions import ENCOUNTERS, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import Ask, One
from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Part, Test, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.core.hooks import Figure, Moment
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.state.lineups import Fight, Member, Side, line_up
from starledger.domain.games.sternenkinder.units.notation import Json

# The battles that can be foreseen, while cards are declared for them.
AHEAD = Value[list[Json]]("ahead", [])
# The cards that are declared: `action`, `seat`, `card`, `at`, `args`, and the `leaders` of their battle.
PLAYS = Value[list[dict[str, Any]]]("plays", [])
# For each player, if any battle is ahead. An offer with `steps=ENCOUNTERS` is answered before the first.
BATTLES_LOOM = Moment("battles-loom")
# How often in a round the card can be played.
TACTIC_USES = Figure("tactic-uses", "card")

# By action: what it does to the sides, and what follows once its battle has really begun.
TACTICS: dict[str, tuple[Effect, Effect | None]] = {}


def ahead(g: Galaxy) -> list[Fight]:
    return [Fight(**fight) for fight in g.get(AHEAD)]


def chosen_fight(use: Use) -> Fight:
    """The one that a tactic's details name."""
    named = [it for it in ahead(use.g) if (it.system, it.theatre) == (use["system"], use["theatre"])]
    return next((it for it in named if use.seat in it.players), named[0])


def targets(use: Use, *, own: bool | None = None) -> list[str]:
    """For a tactic's detail `unit`: the ships or troops in the chosen battle, of both sides or of one."""
    fight = chosen_fight(use)
    members = (member for side in line_up(use.g, fight) for member in side.members)
    fighting = (it for it in members if it.is_ship or fight.theatre == "ground")
    return list(dict.fromkeys(it.id for it in fighting if own in (None, it.owner == use.seat)))


def named_member(use: Use, id: str) -> Member | None:
    """For a tactic's effect. Of several like it, the enemy's."""
    sides: list[Side] = [use["enemy"], use["side"]]
    return next((member for side in sides for member in side.members if member.id == id), None)


def tactic(
    id: str,
    label: str,
    effect: Effect,
    *asks: Ask,
    theatre: str = "",
    fits: Callable[[Use, Fight], object] = lambda use, fight: use.seat in fight.players,
    when: Test | None = None,
    then: Effect | None = None,
    each_battle: bool = False,
) -> Part:
    """A card's part that lets its holder play it once a round, on a battle that `fits`; by default one of their own.

    `effect` gets the details, and `side` and `enemy` as at `BATTLE_SETUP`. `then` runs when that battle begins, and may
    change the table. If the battle does not come about, neither runs. With `each_battle`, it has no limit.
    """

    def open_to(use: Use) -> Iterator[Fight]:
        return (it for it in ahead(use.g) if theatre in ("", it.theatre) and fits(use, it))

    def declare(use: Use) -> None:
        args = {name: value for name, value in use.args.items() if name != "paid"}
        play = {"action": id, "seat": use.seat, "card": use.card, "at": use.at, "args": args}
        use.g.append(PLAYS, play | {"leaders": [seats[0] for seats in chosen_fight(use).seats]})

    def offer(use: Use) -> None:
        if not any(open_to(use)) or (when and not when(use)):
            return
        plain = Use(use.g, use.seat, use.card, use.at)
        if each_battle:
            for system, where in dict.fromkeys((it.system, it.theatre) for it in open_to(use)):
                action.offer(plain, system=system, theatre=where)
        else:
            for _ in range(TACTIC_USES.of(use.g, use.seat, 1, card=use.card)):
                action.offer(plain)

    action = choice(
        id,
        label,
        declare,
        One("system", "In which battle?", lambda use: dict.fromkeys(it.system for it in open_to(use))),
        One(
            "theatre",
            "In space or on the ground?",
            lambda use: dict.fromkeys(it.theatre for it in open_to(use) if it.system == use["system"]),
        ),
        *asks,
        steps=ENCOUNTERS,
    )
    TACTICS[id] = effect, then
    return BATTLES_LOOM.then(offer)
