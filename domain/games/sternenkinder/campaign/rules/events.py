"""The six event decks: drawing a card, and where it goes afterwards (SKC-112 to SKC-115)."""

from collections.abc import Iterable, Sequence
from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.actions import ENCOUNTERS, OFFERS, choice
from starledger.domain.games.sternenkinder.campaign.core.asks import One
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, HELD, MARKED, Card, Effect, Part, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy, Line
from starledger.domain.games.sternenkinder.campaign.core.hooks import Figure, Gathered, Moment
from starledger.domain.games.sternenkinder.campaign.core.layout import Value
from starledger.domain.games.sternenkinder.campaign.points import HAZARD
from starledger.domain.games.sternenkinder.campaign.rules import sensors
from starledger.domain.games.sternenkinder.campaign.state import decks, holdings, systems, units

ANOMALY, ASTEROIDS, NEBULA, VOID, STORM, BLACK_HOLE = "anomaly", "asteroids", "nebula", "void", "storm", "black-hole"
# By the tile that draws from it.
EVENT_DECKS = {tile: decks.Deck(tile) for tile in (ANOMALY, ASTEROIDS, NEBULA, VOID, STORM, BLACK_HOLE)}
CALM = (ASTEROIDS, NEBULA, VOID)

UNDRAWN = "?"
# By system: what waits for the first group to enter, as cards that are drawn already or as UNDRAWN.
WAITING = Value[dict[str, list[str]]]("waiting-events", {})

# For the card that was drawn. `units` are the ids of the group, and `origin` is where it came from, if anywhere.
HAPPENS = Moment("event-happens", "system deck units origin")
# How many cards are drawn, of which the explorer picks one.
EVENTS_DRAWN = Figure("events-drawn", "system deck")
# Gives the card that comes in place of the top one, if it is in the deck.
NEXT_EVENT = Gathered("next-event", "system deck")
# Gives an effect that takes over a drawn card, and must call `happen` or `put_away` in the end.
EVENT_HELD_UP = Gathered("event-held-up", "system deck")
# The group that enters this dangerous system draws no card.
SPARED = Gathered("spared", "system units")
# After HAZARD, for each `kind` in the hit: projectile, energy or hull.
EVENT_DAMAGE = Figure("event-damage", "system kind deck")

_DRAWS = Line("event-drawn", "{seat} draws {cards} at {system}.")
_ROLLS = Line("event-roll", "{seat} needs {needed} for {units}, and gets {total}.")
_DAMAGED = Line("event-damage", "{unit} of {seat} is damaged at {system}, and loses {layers}.")


def event(id: str, german: str, deck: str, text: str, effect: Effect, *parts: Part, **facts: Any) -> Card:
    """With the fact `remote` it needs no ship present, and with `neutrals` it brings neutral units."""
    return Card(id, german, "event", text, HAPPENS.then(effect), *parts, decks=[deck], **facts)


def hand(g: Galaxy, seat: int) -> list[str]:
    return holdings.held(g, seat, "event")


def deck_of(g: Galaxy, card: str) -> decks.Deck:
    """The one from which it was last drawn."""
    drawn = (deck for deck in EVENT_DECKS.values() if card in decks.cards_in(g, deck.out))
    return next(drawn, EVENT_DECKS[CARDS[card].facts["decks"][0]])


def put_away(g: Galaxy, card: str) -> None:
    """Under a dangerous deck, or onto the discards of another."""
    deck = deck_of(g, card)
    if CARDS[card].facts.get("shuffled_back"):
        deck.shuffle_back(g, card)
    else:
        (deck.put_under if deck.name in systems.DANGEROUS else deck.discard)(g, card)


def times_in_play(g: Galaxy, card: str) -> int:
    """In hands and on the map, or drawn and not yet met. A copy counts like the card itself."""
    places = [*(g.get(HELD[seat]) for seat in g.seats), *(holdings.lying(g, it) for it in g.get(MARKED))]
    places += g.get(WAITING).values()
    places += (offer["args"].get("drawn", []) for seat in g.seats for offer in g.get(OFFERS[seat]))
    return sum(cards.count(card) for cards in places)


def _put_away_unless_copied(g: Galaxy, card: str) -> None:
    """A copy has no piece of its own, so a piece stays out for as long as it has a card to stand for."""
    if sum(decks.cards_in(g, deck.out).count(card) for deck in EVENT_DECKS.values()) > times_in_play(g, card):
        put_away(g, card)


def discard(use: Use) -> None:
    put_away(use.g, use.card)


def lift(use: Use) -> None:
    """Puts away a card that lies on the map."""
    holdings.lift_card(use.g, use.at, use.card)
    _put_away_unless_copied(use.g, use.card)


def keep(use: Use) -> None:
    """Into the seat's hand, from the map if it lay there."""
    if use.at:
        holdings.lift_card(use.g, use.at, use.card)
    holdings.give_card(use.g, use.seat, use.card)


def spend(g: Galaxy, seat: int, card: str) -> None:
    holdings.take_card(g, seat, card)
    _put_away_unless_copied(g, card)


def leave(use: Use) -> Use | None:
    """Lays the card in its system and returns its use there. A second copy in one system is put away."""
    if use.card in holdings.lying(use.g, use["system"]):
        discard(use)
        return None
    holdings.lay_card(use.g, use["system"], use.card)
    return Use(use.g, use.seat, use.card, use["system"], use.args)


def clear_events(g: Galaxy, system: str) -> None:
    for card in holdings.lying(g, system):
        if CARDS[card].kind == "event":
            lift(holdings.use_at(g, card, system))
    for card in g.get(WAITING).get(system, []):
        if card != UNDRAWN:
            put_away(g, card)
    g.put(WAITING, system, [])


def details(use: Use) -> dict[str, Any]:
    """What an event hands on to a choice that it offers."""
    return {name: use[name] for name in ("system", "deck", "units", "origin")}


def group(use: Use) -> list[units.Unit]:
    """The ships that met the event and are still there."""
    return [unit for unit in units.fleet(use.g, use["system"], use.seat) if unit["id"] in use["units"]]


def happen(g: Galaxy, seat: int, card: str, about: dict[str, Any]) -> None:
    if about["units"] or CARDS[card].facts.get("remote"):
        HAPPENS.fire_on(Use(g, seat, card), **about)
    else:
        g.put(WAITING, about["system"], [*g.get(WAITING).get(about["system"], []), card])


def _resolve(g: Galaxy, seat: int, card: str, about: dict[str, Any]) -> None:
    for take_over in EVENT_HELD_UP.all(g, seat, system=about["system"], deck=about["deck"])[:1]:
        take_over(Use(g, seat, card, args=about))
        return
    happen(g, seat, card, about)


def _pickable(use: Use) -> list[str]:
    """Sensors cannot steer clear of neutral units."""
    drawn = list(dict.fromkeys(use["drawn"]))
    return [card for card in drawn if CARDS[card].facts.get("neutrals")] or drawn


def _pick(use: Use) -> None:
    rest, card = list(use["drawn"]), use.get("card") or _pickable(use)[0]
    rest.remove(card)
    for other in rest:
        put_away(use.g, other)
    _resolve(use.g, use.seat, card, details(use))


_PICK_EVENT = choice(
    "pick-event",
    "Pick the event at {system}",
    _pick,
    One("card", "Which one happens?", _pickable),
    steps=ENCOUNTERS,
    required=True,
    otherwise=_pick,
)


def draw_event(
    g: Galaxy, seat: int, system: str, deck: str = "", unit_ids: Sequence[str] = (), origin: str = ""
) -> None:
    """By default from the tile's deck. With no ships, a card that needs them waits for the first group."""
    deck = deck or systems.tile(g, system) or ""
    if deck not in EVENT_DECKS:
        return
    g.needs_reality()
    pile, about = EVENT_DECKS[deck], {"system": system, "deck": deck, "units": list(unit_ids), "origin": origin}
    named = next((card for card in NEXT_EVENT.all(g, seat, system=system, deck=deck) if pile.fetch(g, card)), None)
    count = EVENTS_DRAWN.of(g, seat, 1, system=system, deck=deck)
    drawn = [named] if named else [card for _ in range(count) if (card := pile.draw(g))]
    if not drawn:
        return
    _DRAWS(g, seat=seat, system=system, cards=drawn)
    use = Use(g, seat, args=about | {"drawn": drawn})
    if len(_pickable(use)) == 1:
        _pick(use)
    else:
        _PICK_EVENT.offer(use, **use.args)


def has_event_for(g: Galaxy, system: str, ships: Iterable[units.Unit]) -> bool:
    """Whether something waits there for this group. Only a research ship finds an anomaly (SKC-116)."""
    if system not in g.get(WAITING):
        return False
    return systems.tile(g, system) != ANOMALY or units.has_researcher(g, ships)


def meet_events(g: Galaxy, seat: int, system: str, ships: Sequence[units.Unit], origin: str) -> None:
    """For a group that has entered."""
    ids, tile = [ship["id"] for ship in ships], systems.tile(g, system)
    if tile in systems.DANGEROUS:
        if not SPARED.holds(g, seat, system=system, units=ships):
            draw_event(g, seat, system, unit_ids=ids, origin=origin)
    elif has_event_for(g, system, ships):
        waiting = g.get(WAITING)[system]
        g.put(WAITING, system, [])
        for card in waiting:
            if card == UNDRAWN:
                draw_event(g, seat, system, unit_ids=ids, origin=origin)
            else:
                happen(g, seat, card, {"system": system, "deck": tile, "units": ids, "origin": origin})


def passes_roll(use: Use, needed: int, bonus: int, unit_ids: list[str]) -> bool:
    total = use.g.roll() + bonus
    _ROLLS(use.g, seat=use.seat, units=unit_ids, total=total, needed=needed)
    return total >= needed


def event_damage(use: Use, unit_ids: Iterable[str], *, projectile: int = 0, energy: int = 0, hull: int = 0) -> None:
    """One hit on each of these units (SKC-115, SKB-09)."""
    g, hits = use.g, (("projectile", "armour", projectile), ("energy", "shield", energy), ("hull", "hull", hull))
    for system, unit in filter(None, [units.find(g, unit_id) for unit_id in unit_ids]):
        built, parts, before = units.design(g, unit), units.parts(g, system, unit), unit.get("damage", {})
        lost = {layer: before.get(layer, 0) for layer in ("shield", "armour", "hull")}
        points = {"armour": built.armour, "shield": built.shield - ("absorption-shield" in parts), "hull": 0}
        for kind, layer, printed in hits:
            if not printed:
                continue
            amount = HAZARD.of(g, unit["owner"], printed, system=system, source=use.card)
            amount = EVENT_DAMAGE.of(g, unit["owner"], amount, system=system, kind=kind, deck=use.get("deck"))
            if layer == "armour" and "heavy-armour" in parts:
                amount = min(amount, 1)
            stopped = max(0, min(amount, points[layer] - lost[layer]))
            lost[layer] += stopped
            lost["hull"] += amount - stopped
        if lost["hull"] >= built.hull:
            units.destroy_unit(g, unit["id"])
        elif new := {
            layer: count - before.get(layer, 0) for layer, count in lost.items() if count > before.get(layer, 0)
        }:
            units.change_unit(g, unit["id"], damage={layer: count for layer, count in lost.items() if count})
            _DAMAGED(g, seat=unit["owner"], system=system, unit=unit["id"], layers=new)


def _is_scanned(use: Use) -> bool:
    return any(unit["owner"] == use.seat for unit in sensors.scanners(use.g, use["system"]))


RULES = [
    EVENTS_DRAWN.add(1, deck=(ANOMALY, *CALM), when=_is_scanned, label="sensors"),
]
