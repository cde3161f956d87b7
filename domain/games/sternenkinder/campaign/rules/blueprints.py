"""Installing and removing parts (SKC-57 to SKC-59)."""

from collections.abc import Iterator

from starledger.domain.games.sternenkinder.campaign.core.actions import Action
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import HELD, IN_FORCE, LYING, PLANETS, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, remembered
from starledger.domain.games.sternenkinder.campaign.core.goods import SCAP, F, Goods, M
from starledger.domain.games.sternenkinder.campaign.points import CARD_LOST
from starledger.domain.games.sternenkinder.campaign.state import designs, outfitting
from starledger.domain.games.sternenkinder.campaign.state.holdings import unlocked
from starledger.domain.games.sternenkinder.units.parts import PARTS, WEAPONS

_IN_FOOD: dict[str, int] = designs.UNIT_COSTS["price_in_food"]


@remembered(HELD, LYING, IN_FORCE, PLANETS)
def known_parts(g: Galaxy, seat: int) -> tuple[str, ...]:
    known = unlocked(g, seat)
    return tuple(part for part in (*WEAPONS, *PARTS) if part in known)


@remembered(HELD, LYING, IN_FORCE, PLANETS)
def blueprints(g: Galaxy, seat: int) -> list[str]:
    known = unlocked(g, seat)
    return [design for design in designs.BLUEPRINT_DESIGNS if design.removesuffix("-2") in known]


def _price(use: Use) -> Goods:
    return {F: _IN_FOOD[use["part"]]} if use.get("currency") == F else {M: designs.part_price(use["part"])}


def _without(use: Use, part: str) -> list[str]:
    parts = outfitting.installed(use.g, use.seat, use["design"])
    parts.remove(part)
    return parts


def _removable(use: Use) -> Iterator[str]:
    """Not one that another part relies on."""
    parts = dict.fromkeys(outfitting.installed(use.g, use.seat, use["design"]))
    return (part for part in parts if outfitting.fits(use.g, use.seat, use["design"], _without(use, part)))


INSTALL = Action(
    "install",
    "Install a part",
    lambda use: outfitting.install(use.g, use.seat, use["design"], use["part"]),
    [
        One("design", "On which blueprint?", lambda use: blueprints(use.g, use.seat)),
        One(
            "part",
            "Which part?",
            lambda use: outfitting.with_room(use.g, use.seat, use["design"], known_parts(use.g, use.seat)),
        ),
        One("currency", "Paid in what?", (M, F), when=lambda use: use["part"] in _IN_FOOD and not use.get("free")),
    ],
    when=lambda use: known_parts(use.g, use.seat),
    price=_price,
    item="part",
    spare=SCAP,
)
REMOVE_PART = Action(
    "remove-part",
    "Remove a part",
    lambda use: outfitting.set_parts(use.g, use.seat, use["design"], _without(use, use["part"])),
    [
        One("design", "From which blueprint?", lambda use: use.g.get(designs.BLUEPRINTS[use.seat])),
        One("part", "Which part?", _removable),
    ],
)

RULES = [INSTALL, REMOVE_PART, CARD_LOST.then(lambda use: outfitting.trim_blueprints(use.g, use.seat))]
