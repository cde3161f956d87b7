"""A card is a name and a list of parts. Laws, technologies, policies and planetary events all have this shape."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, Literal, NamedTuple

from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL, Galaxy, remembered
from starledger.domain.games.sternenkinder.campaign.core.layout import Value

# Ids, oldest first. An id that is there twice works twice.
HELD = Value[list[str]]("held", [])
# For each system. Such a card belongs to the owner of the planet there, if there is one.
LYING = Value[list[str]]("lying", [])
# The systems in which cards lie.
MARKED = Value[list[str]]("marked", [])
# Cards that everyone has: laws, mostly.
IN_FORCE = Value[list[str]]("in-force", [])
COUNTERS = Value[dict[str, Any]]("counters", {})
# For each seat: its systems with a planet, the home world first, then by age.
PLANETS = Value[list[str]]("planets", [])

CARDS: dict[str, "Card"] = {}


Reach = Literal["owner", "others", "anyone"]


class Use:
    """A card at work: for whom, where it lies, and the details of the moment, which `use[name]` reads."""

    __slots__ = ("args", "at", "card", "g", "seat")

    def __init__(self, g: Galaxy, seat: int, card: str = "", at: str = "", args: dict[str, Any] | None = None) -> None:
        self.g, self.seat, self.card, self.at = g, seat, card, at
        self.args = {} if args is None else args

    def __getitem__(self, name: str) -> Any:
        return self.args[name]

    def get(self, name: str, default: Any = None) -> Any:
        return self.args.get(name, default)

    def of(self, card: str) -> "Use":
        """The same use on behalf of another card, to reach its counters."""
        return Use(self.g, self.seat, card, self.at, self.args)

    def by(self, seat: int) -> "Use":
        return Use(self.g, seat, self.card, self.at, self.args)

    @property
    def counters(self) -> Value[dict[str, Any]]:
        """They stay with the system if the card lies in one, are shared if it is a law, and else are the seat's."""
        if self.at:
            return COUNTERS[f"{self.card}/{self.at}"]
        shared = self.seat == NEUTRAL or (self.card in CARDS and CARDS[self.card].kind == "law")
        return COUNTERS[self.card] if shared else COUNTERS[self.seat][self.card]

    def counter(self, name: str = "x", default: Any = 0) -> Any:
        """A number, or anything else that the card must remember."""
        return self.g.get(self.counters).get(name, default)

    def set_counter(self, value: Any, name: str = "x") -> None:
        self.g.put(self.counters, name, value)

    def raise_counter(self, by: int = 1, name: str = "x", most: int | None = None) -> int:
        value: int = max(0, self.counter(name) + by)
        value = value if most is None else min(most, value)
        self.set_counter(value, name)
        return value


Effect = Callable[[Use], object]
Test = Callable[[Use], object]


class Part:
    """A modifier, a trigger or an action. `reach` says whose figures, moments or orders it is about."""

    hook: str
    reach: Reach
    rank: int


class Card:
    """`facts` are what the rules of its kind need to know: a price, a tier, a deck, an upkeep."""

    def __init__(
        self, id: str, german: str, kind: str, text: str, *parts: Part, name: str = "", copies: int = 1, **facts: Any
    ) -> None:
        self.id, self.german, self.kind, self.text, self.parts = id, german, kind, text, parts
        self.name = name or id.replace("-", " ").capitalize()
        self.copies, self.facts = copies, facts


@cache
def cards_of_kind(kind: str) -> list[Card]:
    """Not for a module's top level, since the catalogue is then still being read."""
    return [card for card in CARDS.values() if card.kind == kind]


class Source(NamedTuple):
    """A part in play. Laws and rules have no holder."""

    part: Any
    card: str
    holder: int | None
    at: str


def sources_of(card: str, holder: int | None, at: str = "") -> Iterator[Source]:
    return (Source(part, card, holder, at) for part in CARDS[card].parts)


@remembered(PLANETS)
def planet_owners(g: Galaxy) -> dict[str, int]:
    return {system: seat for seat in g.seats for system in g.get(PLANETS[seat])}


def _by_hook(sources: Iterable[Source]) -> dict[str, list[Source]]:
    index = defaultdict(list)
    for source in sources:
        index[source.part.hook].append(source)
    return dict(index)


_RULE_INDEX: dict[str, list[Source]] = {}
_CARD_INDEX: dict[tuple[str, int | None, str], dict[str, list[Source]]] = {}


def _index_of(card: str, holder: int | None, at: str) -> dict[str, list[Source]]:
    key = card, holder, at
    if key not in _CARD_INDEX:
        _CARD_INDEX[key] = _by_hook(sources_of(*key))
    return _CARD_INDEX[key]


def put_in_force(rules: Iterable[Part]) -> None:
    for part in rules:
        insort(_RULE_INDEX.setdefault(part.hook, []), Source(part, "", None, ""), key=_rank)


@remembered(HELD, LYING, IN_FORCE, PLANETS)
def _cards_in_play(g: Galaxy) -> dict[str, list[Source]]:
    owners = planet_owners(g)
    cards: list[tuple[str, int | None, str]] = [(card, None, "") for card in g.get(IN_FORCE)]
    cards += [(card, seat, "") for seat in g.seats for card in g.get(HELD[seat])]
    cards += [(card, owners.get(at, NEUTRAL), at) for at in g.get(MARKED) for card in g.get(LYING[at])]
    index: dict[str, list[Source]] = {}
    for card in cards:
        for hook, sources in _index_of(*card).items():
            index[hook] = index[hook] + sources if hook in index else sources
    return index


def in_play(g: Galaxy, hook: str) -> list[Source]:
    """The rules, the laws, each seat's cards from the oldest, then the cards on the map."""
    return _RULE_INDEX.get(hook, []) + _cards_in_play(g).get(hook, [])


def of_the_rules(hook: str) -> list[Source]:
    return _RULE_INDEX.get(hook, [])


def of_cards(g: Galaxy, hook: str, seat: int) -> list[Source]:
    return [it for it in _cards_in_play(g).get(hook, ()) if it.holder is None or _reaches(it, seat)]


@remembered(HELD, LYING, IN_FORCE, PLANETS)
def bearing_on(g: Galaxy, hook: str, seat: int) -> list[Source]:
    cards = of_cards(g, hook, seat)
    return sorted(of_the_rules(hook) + cards, key=_rank) if cards else of_the_rules(hook)


def _rank(source: Source) -> int:
    rank: int = source.part.rank
    return rank


def _reaches(source: Source, seat: int) -> bool:
    return bool(source.part.reach == "anyone" or (source.holder == seat) == (source.part.reach == "owner"))
