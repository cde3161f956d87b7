"""The three pirate cards of the asteroid deck. A card's counter says how much its fleet has grown."""

from collections.abc import Mapping

from starledger.domain.games.sternenkinder.campaign.cards.events import neutrals
from starledger.domain.games.sternenkinder.campaign.core.actions import ENCOUNTERS, choice
from starledger.domain.games.sternenkinder.campaign.core.cards import Effect, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy
from starledger.domain.games.sternenkinder.campaign.core.goods import M
from starledger.domain.games.sternenkinder.campaign.rules import events
from starledger.domain.games.sternenkinder.campaign.rules.events import ASTEROIDS, event
from starledger.domain.games.sternenkinder.campaign.state import accounts, holdings, units
from starledger.domain.games.sternenkinder.campaign.state.pirates import PIRATES_IGNORE, is_pirate, pirate_lord
from starledger.domain.games.sternenkinder.units.ships import FLEETS

PIRATES, LAIR, ARMADA = PIRATE_CARDS = ("pirates", "pirate-lair", "rust-armada")
# The roll that a research ship needs to get away, without shields and with them.
_ESCAPES = {PIRATES: (4, 2), LAIR: (7, 5), ARMADA: (6, 4)}


def _hunt_researchers(use: Use) -> None:
    """In place of a battle, if the seat has no warship there."""
    g = use.g
    if any(map(units.is_warship, units.fleet(g, use.at, use.seat))):
        return
    bonus, escaped = -2 * (use.counter() - 1) if use.card == PIRATES else 0, []
    for ship in filter(units.is_research_ship, neutrals.exposed(use)):
        needed = _ESCAPES[use.card][units.design(g, ship).shield > 0]
        if needed <= 6 and events.passes_roll(use, needed, bonus, [ship["id"]]):
            escaped.append(ship)
        else:
            units.destroy_unit(g, ship["id"], NEUTRAL)
    neutrals.retreat(use, escaped)


def _pay_off(use: Use) -> None:
    neutrals.disperse(use)
    events.lift(use)


_PAY = choice(
    "pay-pirates",
    "Pay off the pirates",
    _pay_off,
    steps=ENCOUNTERS,
    when=neutrals.exposed,
    price=lambda use: {M: 3 * use.counter()},
    otherwise=_hunt_researchers,
)


def _meet(use: Use) -> None:
    if PIRATES_IGNORE.holds(use.g, use.seat):
        return
    if use.card == PIRATES:
        _PAY.offer(use, **events.details(use))
    else:
        _hunt_researchers(use)


def _appear(fleet: Mapping[str, int]) -> Effect:
    def appear(use: Use) -> None:
        if (lord := pirate_lord(use.g)) is not None:
            events.keep(use.by(lord))
            units.place_fleet(use.g, lord, use["system"], fleet)
        elif lying := events.leave(use):
            lying.set_counter(int(use.card == PIRATES))
            neutrals.reinforce(lying, fleet)
            _meet(lying)

    return appear


def _on_the_map(g: Galaxy) -> list[Use]:
    return [Use(g, NEUTRAL, card, system) for card in PIRATE_CARDS for system in holdings.where_lies(g, card)]


def _grow(use: Use) -> None:
    if pirate_lord(use.g) is None:
        use.raise_counter()
        neutrals.reinforce(use, {"pirate-frigate" if use.card == ARMADA else "pirate-corvette": 1})


def _grow_all(use: Use) -> None:
    for lying in _on_the_map(use.g):
        _grow(lying)


def _pirate_ships(g: Galaxy) -> list[tuple[str, units.Unit]]:
    return [(system, unit) for system, unit in units.units_of(g, NEUTRAL) if is_pirate(unit["design"])]


def _spread(use: Use) -> None:
    g, marked = use.g, [lying.at for lying in _on_the_map(use.g)]
    _grow_all(use)
    for system in dict.fromkeys(system for system, _ in _pirate_ships(g)):
        if system not in marked:
            units.place_unit(g, NEUTRAL, system, "pirate-corvette")


def _end_piracy(use: Use) -> None:
    """The other pirate cards leave the game by staying out of their deck."""
    g = use.g
    accounts.score(use)
    events.keep(use)
    for lying in _on_the_map(g):
        holdings.lift_card(g, lying.at, lying.card)
    for _, ship in _pirate_ships(g):
        units.remove_unit(g, ship["id"])
    for card in (PIRATES, ARMADA):
        while events.EVENT_DECKS[ASTEROIDS].fetch(g, card):
            pass
        for seat in g.players:
            while seat != pirate_lord(g) and holdings.holds(g, seat, card):
                holdings.take_card(g, seat, card)


DEFINITIONS = [
    event(
        PIRATES,
        "Piraten",
        ASTEROIDS,
        "The counter starts at 1, and each point brings a pirate corvette. Pay 3 money a point to discard this card, "
        "or fight. A win gives 1 more loot point a point; a defeat raises the counter. A research ship with no warship "
        "rolls instead, at -2 for each point beyond the first: on 4 or more (2 with shields) it retreats, and "
        "otherwise it is destroyed.",
        _appear({"pirate-corvette": 1}),
        *neutrals.lair(_meet, events.keep, _grow, loot=lambda use: use.counter()),
        copies=3,
        neutrals=True,
    ),
    event(
        LAIR,
        "Piratenbasis",
        ASTEROIDS,
        "Fight a pirate starbase, 3 fighters and 3 bombers. A win scores 1 victory point and removes all other pirate "
        "cards and neutral pirates from the game. A defeat raises the counter of every pirate card on the map; each "
        "point here adds a corvette. A research ship with no warship is destroyed, unless it has shields and rolls 5 "
        "or more to retreat. When discarded, this card is shuffled back.",
        _appear(FLEETS["pirate-base"]),
        *neutrals.lair(_meet, _end_piracy, _grow_all),
        neutrals=True,
        shuffled_back=True,
    ),
    event(
        ARMADA,
        "Rostflotte",
        ASTEROIDS,
        "Fight 2 pirate corvettes and 2 frigates. A win gives this card, 2 more loot points, and 1 for each point of "
        "its counter. A defeat raises the counter and adds a corvette wherever there are pirates, but a frigate here. "
        "A research ship with no warship rolls instead: on 6 (4 or more with shields) it retreats, and otherwise it "
        "is destroyed.",
        _appear(FLEETS["rust-fleet"]),
        *neutrals.lair(_meet, events.keep, _spread, loot=lambda use: 2 + use.counter()),
        neutrals=True,
    ),
]
