"""Options that stand for a card, a counter, a system or a seat."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from starledger.domain.games.handful.content.cards import CounterEntry
from starledger.domain.games.handful.layout import HAND
from starledger.domain.games.handful.payment import Source
from starledger.domain.games.handful.wording.cards import card_summary, card_text
from starledger.domain.games.handful.wording.names import counter_text, source_name, units_text
from starledger.domain.kernel import Option, Readable, counted, seat_option, slug

DONE: Option[Any] = Option("done", "Done", None)


@lru_cache(4000)
def _card_option(held: Source) -> Option[Source]:
    assert held.card is not None
    data = {"piece": held.name, "zone": held.zone, "text": card_summary(held.card)}
    return Option(slug(held.name), source_name(held.name, held.zone), held, data)


def card_options(cards: Iterable[Source]) -> list[Option[Source]]:
    return [_card_option(card) for card in cards]


@lru_cache(1000)
def play_option(held: Source) -> Option[Source]:
    assert held.card is not None
    remark = {"free": " Takes no action.", "one-off": " It then leaves the game."}.get(held.card.type, "")
    data = {"action": "play", "piece": held.name, "zone": held.zone, "text": card_text(held.card) + remark}
    return Option(f"play-{slug(held.name)}", f"Play {source_name(held.name, held.zone)}", held, data)


@lru_cache(4000)
def origin_option(verb: str, system: str, fleets: int, bases: int) -> Option[str]:
    data = {"action": "move", "place": system, "text": units_text(fleets, bases)}
    return Option(f"from-{slug(system)}", f"{verb} from {system}", system, data)


def place_options(words: str, systems: Iterable[str]) -> list[Option[str]]:
    return [Option(slug(system), f"{words} {system}", system, {"place": system}) for system in systems]


def counter_options(counters: Iterable[CounterEntry]) -> list[Option[str]]:
    return [Option(slug(c.name), f"{c.name} counter", c.name, {"text": counter_text(c)}) for c in counters]


def seat_options(table: Readable, seats: Iterable[int]) -> list[Option[int]]:
    return [seat_option(seat, counted(len(table[HAND[seat]]), "hand card")) for seat in seats]
