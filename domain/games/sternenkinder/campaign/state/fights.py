"""How rules and cards bring a battle about, and hear how it went.

A player's `BATTLE_ENDED` also has: `theatre`; `tag` and `card`, if a card staged it; `scenario`; `lost`, which a draw
is not; `wiped_out`, if the enemy has nothing left; `dealt`, the hull damage by id of the seat's units; `played`, those
of the engine's cards sanktis, xolotwa and living_energy that were used; and `slain`, the designs of destroyed enemies
that were there for this fight only.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import orjson

from starledger._core import Battle
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy
from starledger.domain.games.sternenkinder.campaign.core.hooks import Figure, Moment
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.state import planets, units
from starledger.domain.games.sternenkinder.campaign.state.engagements import (
    ARRIVALS,
    came_from,
    engagement_of,
    ways_out,
)
from starledger.domain.games.sternenkinder.campaign.state.lineups import BATTLE_SETUP, TRUCE, Fight, line_up
from starledger.domain.games.sternenkinder.forces import SIDES, Theatre
from starledger.domain.games.sternenkinder.scenarios import SCENARIOS
from starledger.domain.games.sternenkinder.units.notation import Json

# What cards need is all here.
__all__ = ["BATTLE_SETUP", "TRUCE", "came_from", "ways_out"]

# This round's orders to attack: `seat`, `system`, `kind` and `other`.
ATTACKS = Value[list[dict[str, Any]]]("attacks", [])
# The fights that cards have staged, and that are still to be fought.
STAGED = Value[list[Json]]("staged", [])
# The systems that anyone has entered in this round.
ENTERED = Value[list[str]]("entered", [])

# On the card that staged a fight, in play or not (`fire_on`), for the seat that staged it. As `BATTLE_ENDED`.
FOUGHT = Moment("fought", "system kind other won lost attacker tag *")
# The winner's loot points (SKB-72).
LOOT_POINTS = Figure("loot-points", "system other tag")


def note_arrival(g: Galaxy, seat: int, system: str, source: str) -> None:
    """A group has ended its move in `system`, and `source` was the last system before it."""
    if system not in g.get(ENTERED):
        g.append(ENTERED, system)
    g.append(ARRIVALS[system], {"seat": seat, "source": source})


def entered(g: Galaxy, system: str) -> list[int]:
    """Who has arrived in this round, the latest last."""
    return [arrival["seat"] for arrival in g.get(ARRIVALS[system])]


def order_attack(g: Galaxy, seat: int, system: str, kind: str, other: int | None = None) -> None:
    """For this round's battle phase. `kind` is raid, bombard, invade, attack-neutrals or uprising.

    A raid on a player who is hostile anyway, or by or on freebooters, is a plain attack. An uprising is an invasion
    that needs neither troops nor a clear sky. Only a raid needs `other`.
    """
    attack = {"seat": seat, "system": system, "kind": kind, "other": NEUTRAL if kind == "attack-neutrals" else other}
    if attack not in g.get(ATTACKS):
        g.append(ATTACKS, attack)


def stage_fight(
    use: Use,
    theatre: Theatre,
    system: str,
    *,
    enemies: Mapping[str, int] | None = None,
    other: int = NEUTRAL,
    own: Sequence[str] | None = None,
    helpers: Mapping[str, int] | None = None,
    defending: bool = False,
    scenario: str = "",
    rules: Json | None = None,
    loot: int = 0,
    tag: str = "",
) -> None:
    """A card's own battle for `use.seat`: in the next battle phase, or if the end phase is starting, right after that.

    The enemy is `enemies`, designs that exist for this fight only; or else what `other` has there, with militia and
    defences if the planet is theirs. The seat fights with the ids in `own`, by default its fleet or army there, and
    with `helpers` for this fight only. If it is `defending`, its planet's militia and defences join. A `scenario`
    of the Distant War brings its enemies, rules and reward. `rules` are as in scenarios.toml; `loot` adds to a win's.
    A side with no units loses at once. No planet changes hands. The result comes with `FOUGHT` and `BATTLE_ENDED`.
    """
    if scenario:
        enemies, rules = enemies or SCENARIOS[scenario].enemies, SCENARIOS[scenario].rules | (rules or {})
    # Special rules are written for a player who attacks.
    order = -1 if defending and not rules and not scenario else 1
    fight = Fight(
        system,
        "distant-war" if scenario else theatre,
        theatre,
        [[use.seat], [other]][::order],
        [None if own is None else list(own), None if enemies is None else []][::order],
        [[it for it, count in (counts or {}).items() for _ in range(count)] for counts in (helpers, enemies)][::order],
        scenario=scenario,
        rules=rules or {},
        loot=loot,
        stager=use.seat,
        card=use.card,
        at=use.at,
        tag=tag,
    )
    if defending or (enemies is None and planets.owner(use.g, system) == other):
        fight.planet = fight.side_of(use.seat if defending else other)
    use.g.append(STAGED, asdict(fight))


def mock_battle(g: Galaxy, theatre: Theatre, attackers: Sequence[str], defenders: Sequence[str]) -> int | None:
    """Settles a simulation between these units at once, on doctrine and with no losses. 0 if the attackers win, 1 if
    the defenders do, and None for a draw."""
    g.needs_reality()
    found = [list(filter(None, (units.find(g, unit) for unit in ids))) for ids in (attackers, defenders)]
    if not all(found):
        return 0 if found[0] else 1 if found[1] else None
    seats = [list(dict.fromkeys(unit["owner"] for _, unit in side)) for side in found]
    fight = Fight(found[1][0][0], "mock", theatre, seats, [list(attackers), list(defenders)])
    battle = Battle(engagement_of(g, fight, line_up(g, fight)).json)
    while (report := battle.report()) is None:
        battle.play(lambda side, faces, count: [g.roll(faces) - 1 for _ in range(count)], lambda event: None)
    winner = orjson.loads(report)["winner"]
    return None if winner is None else SIDES.index(winner)
