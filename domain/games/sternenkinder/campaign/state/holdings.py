"""Cards in play: held by a seat, lying in a system, or in force for all."""

from starledger.domain.games.sternenkinder.campaign.core.cards import (
    CARDS,
    HELD,
    IN_FORCE,
    LYING,
    MARKED,
    PLANETS,
    Use,
    planet_owners,
)
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, Line, remembered
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import CARD_GAINED, CARD_LOST, GAINED, LOST, UNLOCKS

# For each seat: how many units, buildings and cards it has had, so that the newest is known (SKC-33).
SERIAL = Value("serial", 0)
# For each seat: the serial of each card with an upkeep.
CARD_SERIALS = Value[dict[str, int]]("card-serials", {})

_GAINS = Line("gains-card", "{seat} gains {card}.")
_LOSES = Line("loses-card", "{seat} no longer has {card}.")
_LIES = Line("card-lies", "{card} now lies at {system}.")
_LEAVES = Line("card-leaves", "{card} leaves {system}.")
_ENACTED = Line("enacted", "{card} is now in force.")
_ENDED = Line("repealed", "{card} is no longer in force.")


def next_serial(g: Galaxy, seat: int) -> tuple[int, str]:
    """Counted for each seat, so that a thing has the same id on the seat's sketch as when the orders resolve."""
    value = SERIAL if seat == NEUTRAL else SERIAL[seat]
    g.add(value, 1)
    return g.get(value), f"{'abcdefn'[seat]}{g.get(value)}"


def holds(g: Galaxy, seat: int, card: str) -> bool:
    return seat != NEUTRAL and card in g.get(HELD[seat])


@remembered(HELD)
def held(g: Galaxy, seat: int, kind: str) -> list[str]:
    return [card for card in g.get(HELD[seat]) if CARDS[card].kind == kind]


def holders(g: Galaxy, card: str) -> list[int]:
    return [seat for seat in g.players if holds(g, seat, card)]


def give_card(g: Galaxy, seat: int, card: str, *, quietly: bool = False) -> None:
    g.append(HELD[seat], card)
    if "upkeep" in CARDS[card].facts:
        g.put(CARD_SERIALS[seat], card, next_serial(g, seat)[0])
    if not quietly:
        _GAINS(g, seat=seat, card=card)
    GAINED.fire_on(Use(g, seat, card))
    CARD_GAINED.fire(g, seat, card=card, kind=CARDS[card].kind)


def take_card(g: Galaxy, seat: int, card: str) -> None:
    """Its counters go with the last copy. A card from a deck must also be put back there."""
    if not holds(g, seat, card):
        return
    use = Use(g, seat, card)
    g.remove(HELD[seat], card)
    _LOSES(g, seat=seat, card=card)
    LOST.fire_on(use)
    if not holds(g, seat, card):
        g.set(use.counters, {})
    CARD_LOST.fire(g, seat, card=card, kind=CARDS[card].kind)


def lying(g: Galaxy, system: str) -> list[str]:
    return g.get(LYING[system])


def where_lies(g: Galaxy, card: str) -> list[str]:
    return [system for system in g.get(MARKED) if card in lying(g, system)]


def use_at(g: Galaxy, card: str, system: str) -> Use:
    return Use(g, planet_owners(g).get(system, NEUTRAL), card, system)


def lay_card(g: Galaxy, system: str, card: str) -> None:
    if system not in g.get(MARKED):
        g.append(MARKED, system)
    g.append(LYING[system], card)
    _LIES(g, card=card, system=system)
    GAINED.fire_on(use_at(g, card, system))


def lift_card(g: Galaxy, system: str, card: str) -> None:
    if card not in lying(g, system):
        return
    use = use_at(g, card, system)
    g.remove(LYING[system], card)
    if not lying(g, system):
        g.remove(MARKED, system)
    _LEAVES(g, card=card, system=system)
    LOST.fire_on(use)
    g.set(use.counters, {})


def in_force(g: Galaxy, card: str) -> int:
    """How many times."""
    return g.get(IN_FORCE).count(card)


def enact(g: Galaxy, card: str) -> None:
    g.append(IN_FORCE, card)
    _ENACTED(g, card=card)
    GAINED.fire_on(Use(g, NEUTRAL, card))


def repeal(g: Galaxy, card: str) -> None:
    if not in_force(g, card):
        return
    use = Use(g, NEUTRAL, card)
    g.remove(IN_FORCE, card)
    _ENDED(g, card=card)
    LOST.fire_on(use)
    if not in_force(g, card):
        g.set(use.counters, {})


@remembered(HELD, LYING, IN_FORCE, PLANETS)
def unlocked(g: Galaxy, seat: int) -> frozenset[str]:
    """Only for `in`, since it has no order. An unlock may depend on nothing but which cards are in play."""
    return frozenset(item for items in UNLOCKS.all(g, seat) for item in items)
