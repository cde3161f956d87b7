"""The Sovereignty, the Autocracy's own ship, which has a blueprint to itself."""

from collections.abc import Iterator, Sequence

from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import Card, Use
from starledger.domain.games.sternenkinder.campaign.core.goods import (
    SCAP,
    Goods,
    M,
)
from starledger.domain.games.sternenkinder.campaign.points import CARD_GAINED, GAINED, UNIT_DESTROYED, UNIT_UPKEEP
from starledger.domain.games.sternenkinder.campaign.rules import shipyards
from starledger.domain.games.sternenkinder.campaign.rules.blueprints import known_parts
from starledger.domain.games.sternenkinder.campaign.state import accounts, designs, outfitting, planets, units
from starledger.domain.games.sternenkinder.campaign.state.holdings import give_card, holds

CARD = "the-sovereignty"
_EQUIPMENT = ("light-cannon", "simple-shield", "simple-armour", "veteran-crew")
# By the size class that it has.
_NEXT_HULLS = {
    designs.KS: ("destroyer", "frigate"),
    designs.US: ("cruiser", "battlecruiser"),
    designs.HS: ("battleship", "carrier"),
}

SOVEREIGNTY_TEXT = (
    "Once in the match you receive the Sovereignty, a corvette. Once a round, where you produce space capacity, you "
    "may rebuild it one size class larger, short of a titan, for 1 space capacity and the new hull's price, less the "
    "old hull's if you have the technology for the new. Parts that do not fit are refunded."
)


def _found(use: Use) -> list[tuple[str, units.Unit]]:
    return [
        (system, unit)
        for system, unit in units.units_of(use.g, use.seat)
        if unit.get("sovereignty") and "lease" not in unit
    ]


def _ship(use: Use) -> units.Unit:
    return _found(use)[0][1]


def _hull(use: Use) -> str:
    return designs.hull_of(_ship(use)["design"])


def _parts(use: Use) -> list[str]:
    fitted = _ship(use).get("fitted")
    return fitted["weapons"] + fitted["parts"] if fitted else list(_EQUIPMENT)


def _refit(use: Use, hull: str, parts: Sequence[str]) -> None:
    kept: list[str] = []
    for part in parts:
        if outfitting.fits(use.g, use.seat, hull, [*kept, part]):
            kept.append(part)
        else:
            accounts.gain(use, {M: designs.part_price(part)})
    units.change_unit(
        use.g, _ship(use)["id"], design=designs.hull_id(use.g, use.seat, hull), fitted=outfitting.as_blueprint(kept)
    )


def _advance(use: Use) -> None:
    if _found(use) and holds(use.g, use.seat, "advanced-construction"):
        _refit(use, _hull(use), _parts(use))


def _launch(use: Use) -> None:
    give_card(use.g, use.seat, CARD, quietly=True)
    units.place_unit(use.g, use.seat, planets.home(use.g, use.seat), "sovereignty", sovereignty=True)
    _advance(use)


def _rebuilding_price(use: Use) -> Goods:
    g, seat, hull = use.g, use.seat, use["hull"]
    known = holds(g, seat, f"ships-{designs.size_class(hull)}")
    return {
        M: max(0, designs.printed_price(g, seat, hull) - known * designs.printed_price(g, seat, _hull(use))),
        SCAP: 1,
    }


def _with_room(use: Use) -> Iterator[str]:
    fitted = _parts(use)
    return (it for it in known_parts(use.g, use.seat) if outfitting.fits(use.g, use.seat, use["design"], [*fitted, it]))


def _strip(use: Use) -> None:
    parts = _parts(use)
    parts.remove(use["part"])
    _refit(use, _hull(use), parts)


def _reward_destroyer(use: Use) -> None:
    for mark in ("sovereignty", "flagship"):
        if use["unit"].get(mark):
            accounts.score(use.by(use["by"]), deed=f"{mark}-destroyed")


SOVEREIGNTY = [
    GAINED.then(_launch, when=lambda use: not holds(use.g, use.seat, CARD) and planets.planets(use.g, use.seat)),
    Action(
        "rebuild-sovereignty",
        "Rebuild the Sovereignty",
        lambda use: _refit(use, use["hull"], _parts(use)),
        [One("hull", "As what?", lambda use: _NEXT_HULLS.get(designs.size_class(_hull(use)), ()))],
        when=lambda use: any(system in shipyards.shipyard_systems(use.g, use.seat) for system, _ in _found(use)),
        price=_rebuilding_price,
        once="round",
    ),
]

DEFINITIONS = [
    Card(
        CARD,
        "Die Souveränität",
        "reward",
        "The Sovereignty has no upkeep, has its own blueprint, and can build starbases as a research ship does. It "
        "stays when your government changes. Whoever destroys it gains 1 victory point, and it never returns.",
        UNIT_UPKEEP.at_most(0, when=lambda use: use["unit"].get("sovereignty")),
        shipyards.STARBASE_BUILDERS.give(lambda use: [system for system, _ in _found(use)]),
        CARD_GAINED.then(_advance, card="advanced-construction"),
        Action(
            "fit-sovereignty",
            "Install a part on the Sovereignty",
            lambda use: _refit(use, use["design"], [*_parts(use), use["part"]]),
            [One("design", "On which hull?", lambda use: [_hull(use)]), One("part", "Which part?", _with_room)],
            when=_found,
            price=lambda use: {M: designs.part_price(use["part"])},
            item="part",
            spare=SCAP,
        ),
        Action(
            "strip-sovereignty",
            "Remove a part from the Sovereignty",
            _strip,
            [One("part", "Which part?", lambda use: dict.fromkeys(_parts(use)))],
            when=_found,
        ),
        name="The Sovereignty",
    )
]

# SKB-75, whoever has the ship by then.
RULES = [UNIT_DESTROYED.then(_reward_destroyer, when=lambda use: use["by"] in use.g.others(use.seat))]
