"""How a technology is defined, and the bonuses and queries that several share."""

from collections.abc import Iterator, Sequence

from starledger.domain.games.sternenkinder.campaign.core.actions import Action, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import Choices, One, Some
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Card, Effect, Part, Use
from starledger.domain.games.sternenkinder.campaign.points import BAN, UNLOCKS
from starledger.domain.games.sternenkinder.campaign.rules.blueprints import INSTALL, blueprints
from starledger.domain.games.sternenkinder.campaign.rules.research import BONUS
from starledger.domain.games.sternenkinder.campaign.state import outfitting, planets, units
from starledger.domain.games.sternenkinder.units.parts import PARTS, WEAPONS
from starledger.domain.games.sternenkinder.wording.units import name_of
from starledger.domain.kernel import listed

NUMERALS = ("I", "II", "III", "IV", "V")


class Field:
    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(
        self,
        id: str,
        german: str,
        tier: int,
        text: str,
        *parts: Part,
        bonus: tuple[str, Effect],
        needs: str = "",
        unlocks: str = "",
        permits: Sequence[str] = (),
        name: str = "",
    ) -> Card:
        """`unlocks` are named in its text, and `permits` are not. A numbered one needs the one before (SKC-54)."""
        stem, _, number = id.rpartition("-")
        prerequisites, items = needs.split(), unlocks.split()
        if number.isdigit():
            numeral = NUMERALS[int(number) - 1]
            name, german = f"{name or stem.capitalize()} {numeral}", f"{german} {numeral}"
            prerequisites += [f"{stem}-{int(number) - 1}"] * (number != "1")
        opening = f"Unlocks {listed(name_of(item).lower() for item in items)}." if items else ""
        return Card(
            id,
            german,
            "technology",
            " ".join(filter(None, (opening, text, f"Bonus: {bonus[0]}."))),
            *parts,
            UNLOCKS.give((*items, *permits)),
            BONUS.then(bonus[1]),
            name=name,
            field=self.name,
            tier=tier,
            needs=prerequisites,
            unlocks=items,
        )


def offers(action: Action, times: int) -> Effect:
    def offer(use: Use) -> None:
        for _ in range(times):
            action.offer(use)

    return offer


def own_planets(use: Use) -> list[str]:
    return planets.planets(use.g, use.seat)


def capacity_buildings(use: Use, system: str | None = None) -> list[planets.Building]:
    """The seat's own, by default in the system that the use is about."""
    system = system or use.get("system")
    found = planets.active(use.g, system, *planets.CAPACITY_BUILDINGS) if system else []
    return [building for building in found if building["owner"] == use.seat]


def capacity_levels(use: Use, system: str | None = None) -> int:
    return sum(building["level"] for building in capacity_buildings(use, system))


def upgraded_levels(use: Use, kinds: Sequence[str]) -> int:
    """Those above level 1."""
    return sum(building["level"] - 1 for _, building in planets.buildings_of(use.g, use.seat, *kinds))


def takers(use: Use) -> Iterator[str]:
    """The blueprints that can take the part."""
    g, seat, part = use.g, use.seat, use["part"]
    for design in blueprints(g, seat):
        about = {"action": INSTALL.id, "item": INSTALL.item, "design": design, "part": part}
        if outfitting.with_room(g, seat, design, [part]) and not BAN.holds(g, seat, **about):
            yield design


def _fit_all(use: Use) -> None:
    for design in use["designs"]:
        outfitting.install(use.g, use.seat, design, use["part"])


_NEW_PART = choice(
    "bonus-part",
    "Install a new part for free",
    _fit_all,
    One(
        "part",
        "Which part?",
        lambda use: (it for it in CARDS[use.card].facts["unlocks"] if it in WEAPONS or it in PARTS),
    ),
    Some("designs", "On which blueprints?", takers),
)
FREE_PART = ("install one of these parts for free, once on each of any number of blueprints", _NEW_PART.offer)


def free_operative(part: str, sites: Choices) -> Effect:
    """The blueprint must have the part, or room for it, unless neither has."""

    def variants(use: Use) -> list[str]:
        both = ["research-ship", "research-ship-2"]
        g, seat = use.g, use.seat
        return [
            it for it in both if part in outfitting.installed(g, seat, it) or outfitting.with_room(g, seat, it, [part])
        ] or both

    def commission(use: Use) -> None:
        outfitting.install(use.g, use.seat, use["design"], part)
        units.place_unit(use.g, use.seat, use["system"], use["design"])

    label = f"Take a free research ship with the {name_of(part).lower()} part"
    asks = One("design", "Of which blueprint?", variants), One("system", "Where?", sites)
    return choice(f"bonus-{part}", label, commission, *asks).offer
