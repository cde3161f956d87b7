"""Tektonis: ground that never stops shaking."""

from typing import Any

from starledger.domain.games.sternenkinder.campaign.cards.planets import terms as t
from starledger.domain.games.sternenkinder.campaign.cards.planets.chains import Event, chain
from starledger.domain.games.sternenkinder.campaign.cards.planets.options import Option
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import (
    bump,
    done,
    get,
    only_if,
    revealed,
    sets,
)
from starledger.domain.games.sternenkinder.campaign.core.asks import Some
from starledger.domain.games.sternenkinder.campaign.core.cards import Use
from starledger.domain.games.sternenkinder.campaign.core.goods import GCAP, RESOURCES, M, R
from starledger.domain.games.sternenkinder.campaign.points import BAN, COST, GAINED, INCOME, LIMIT, ORDERED
from starledger.domain.games.sternenkinder.campaign.rules.building import building_price
from starledger.domain.games.sternenkinder.campaign.rules.hazards import hazard_damage, hit_building
from starledger.domain.games.sternenkinder.campaign.state import accounts, planets
from starledger.domain.games.sternenkinder.campaign.state.lineups import SHIELD

STRONGEST = 6
_DAMPING = {"1b": 1, "2a": 2, "2c2": 1}
_FLEXIBLE: dict[str, Any] = {"item": "building", "here": True}


def _strengthen(use: Use) -> None:
    bump(use, "quake", 1, 3 if revealed(use) == 1 else STRONGEST)


def _exposed(use: Use) -> list[str]:
    return [it["id"] for it in planets.in_slots(use.g, use.at) if it["kind"] != SHIELD]


def _struck(use: Use, standing: list[str]) -> str:
    if not done(use, "1a"):
        return use.g.at_random(standing)
    named: list[str] = get(use, "buildings", [])
    return next((it for it in named if it in standing), standing[-1])


def _shake(use: Use) -> None:
    strength = get(use, "quake")
    accounts.gain(use, {M: strength * done(use, "2b1"), R: strength * done(use, "2c2")})
    damage = max(0, strength - sum(amount for option, amount in _DAMPING.items() if done(use, option)))
    for _ in range(hazard_damage(use, use.at, damage, only=()) if _exposed(use) else 0):
        if standing := _exposed(use):
            hit_building(use.g, _struck(use, standing))
    _strengthen(use)


def _absorb(use: Use) -> None:
    before = get(use, "quake")
    absorbed = before - bump(use, "quake", -2)
    accounts.gain(use, {M: sum(it["level"] for it in t.buildings(use)), R: before * absorbed})


def _is_a_building(use: Use) -> bool:
    return not use.get("free") and use.get("kind") not in (None, "route", "lifeline")


def _has_no_money_price(use: Use) -> bool:
    """A price can only be changed in its own resource, so there the extra money is taken afterwards."""
    return _is_a_building(use) and M not in planets.KINDS[use["kind"]]["price"]


def _prices(use: Use) -> list[dict[str, int]]:
    return [building_price(it["kind"], it["level"]) for it in planets.in_slots(use.g, use.at)]


def _take_off(use: Use) -> None:
    prices = _prices(use)
    for building in planets.in_slots(use.g, use.at):
        planets.remove_building(use.g, building["id"])
    accounts.gain(use, {good: sum(price.get(good, 0) for price in prices) for good in RESOURCES})


DEFINITIONS = chain(
    "tektonis",
    Event(
        "Tremors",
        "Seismischer Ausschlag",
        "The quake's strength starts at 1. In each end phase it deals that much damage, point by point, to random "
        "buildings here. It then rises by 1, up to 3.",
        GAINED.then(sets("quake", 1)),
        t.each_end(_shake),
        Option(
            "a",
            "Install seismographs",
            "Pay 2 research for each level. Gain 3 research. You set which buildings take the damage; unless you do, "
            "the newest.",
            price=lambda use: {R: 2 * t.level(use)},
            gets=accounts.gains(research=3),
            lasts=[
                t.setting(
                    "tektonis-brace",
                    "Set which buildings quakes strike first",
                    Some("buildings", "Which, and in which order?", _exposed, ordered=True),
                )
            ],
        ),
        Option("b", "Shape firm land", "Have Terraforming. Quakes deal 1 less.", needs=t.knows("terraforming")),
        Option(
            "c1",
            "Study the plates",
            "Have a research building here. Gain 4 research and 4 money.",
            needs=t.has(t.RESEARCH),
            gets=accounts.gains(research=4, money=4),
        ),
        then="c1",
    ),
    Event(
        "Breaking ground",
        "Brechender Boden",
        "The quake's strength can now rise to 6.",
        Option(
            "a",
            "Build flexibly",
            "Each building and upgrade here costs 1 more money. Quakes deal 2 less.",
            lasts=[
                COST.add(1, resource=M, when=_is_a_building, **_FLEXIBLE),
                *only_if(
                    _has_no_money_price,
                    BAN.give(when=lambda use: not accounts.has(use.g, use.seat, {M: 1}), **_FLEXIBLE),
                    ORDERED.then(lambda use: accounts.lose(use, {M: 1}), **_FLEXIBLE),
                ),
            ],
        ),
        Option(
            "b1",
            "Amplify the quakes",
            "Have Advanced exploitation. The strength rises by 1. Each quake gives its strength in money.",
            needs=t.knows("advanced-exploitation"),
            does=_strengthen,
        ),
        Option(
            "c2",
            "Study energy absorption",
            "Have Protection III. Quakes deal 1 less. Each gives its strength in research.",
            needs=t.knows("protection-3"),
        ),
    ),
    Event(
        "Epicentre",
        "Epizentrum",
        "",
        Option(
            "a",
            "Set up resonators",
            "Once a round, pay the strength in research to raise it by 1, up to 6.",
            needs=lambda use: get(use, "quake") < STRONGEST,
            price=lambda use: {R: get(use, "quake")},
            repeats="round",
            does=_strengthen,
        ),
        Option(
            "b2",
            "Launch flying mining cities",
            "The buildings here are removed and their printed prices paid back. All slots are closed. Your money "
            "income rises by the strength times the colony's level.",
            does=_take_off,
            lasts=[
                LIMIT.at_most(0, what="slots", here=True),
                INCOME.add(lambda use: get(use, "quake") * t.level(use), resource=M),
            ],
        ),
        Option(
            "c3",
            "Construct energy absorbers",
            "Pay the ground capacity that all the buildings here would need. After each quake and its rise, the "
            "strength falls by 2. For each point that it falls, gain its former value in research. Also gain 1 money "
            "for each level of each building here.",
            price=lambda use: {GCAP: sum((sum(price.values()) + 1) // 2 for price in _prices(use))},
            lasts=[t.each_end(_absorb, rank=1)],
        ),
    ),
    shown=lambda use: {"strength": get(use, "quake")},
)
