"""How a planet's three events become cards, and how their chain begins and ends (SKC-51)."""

import re
from collections.abc import Callable, Mapping, Sequence

from starledger.domain.games.sternenkinder.campaign.cards.planets.options import OPTIONS, Option
from starledger.domain.games.sternenkinder.campaign.cards.planets.progress import done, reveal, turn_over
from starledger.domain.games.sternenkinder.campaign.core.cards import CARDS, Card, Part, Use
from starledger.domain.games.sternenkinder.campaign.core.galaxy import NEUTRAL
from starledger.domain.games.sternenkinder.campaign.points import COLONISED, PHASE_START, PLANET_LOST
from starledger.domain.games.sternenkinder.campaign.state import holdings, planets, systems
from starledger.domain.games.sternenkinder.campaign.wording.terms import tile_name


class Event:
    """One card. `then` names the options that reveal the next, where not just any will do."""

    def __init__(
        self, name: str, german: str, rules: str, *parts: Part | Option | Sequence[Part], then: str = ""
    ) -> None:
        self.name, self.german, self.rules, self.then = name, german, rules, then.split()
        self.options = [part for part in parts if isinstance(part, Option)]
        groups = ([part] if isinstance(part, Part) else part for part in parts if not isinstance(part, Option))
        self.parts = [part for group in groups for part in group]


def chain(planet: str, *events: Event, shown: Callable[[Use], Mapping[str, object]] = lambda use: {}) -> list[Card]:
    """The three cards, and one for each reward that stays with a player. `shown` gives the counters to display."""
    cards: list[Card] = []
    latest: dict[str, str] = {}
    for number, event in enumerate(events, 1):
        card = f"{planet}-{number}"
        for option in event.options:
            letter, rank = re.findall(r"(\D)(\d?)", option.label)[0]
            option.key, option.card = f"{number}{option.label}", card
            option.after = latest.get(letter, "") if rank in ("2", "3") else ""
            latest |= {letter: option.key} if rank else {}
            OPTIONS[option.id] = option
            name = f"{tile_name(planet)} {option.title}"
            cards.append(
                Card(option.id, event.german, "reward", option.text, *option.keeps, name=name, stages=option.stages)
            )
        keys = [option.key for option in event.options]
        paragraphs = [event.rules, *(f"{option.title}: {option.text}" for option in event.options)]
        if event.then:
            paragraphs.append(f"The next card follows {' or '.join(map(str.upper, event.then))}.")
        parts = [*event.parts, *(part for option in event.options for part in option.parts())]
        if number == 1:
            parts.append(PHASE_START.then(turn_over, phase="politics", when=lambda use: use.seat != NEUTRAL))
        cards.append(
            Card(
                card,
                event.german,
                "planetary",
                "\n".join(filter(None, paragraphs)),
                *parts,
                name=f"{event.name} ({tile_name(planet)} {number})",
                then=[f"{number}{label}" for label in event.then] or keys,
                state=_state(keys, shown if number == 1 else lambda use: {}),
            )
        )
    return cards


def _state(keys: Sequence[str], shown: Callable[[Use], Mapping[str, object]]) -> Callable[[Use], str]:
    def state(use: Use) -> str:
        counters = [f"{name} {value}" for name, value in shown(use).items()]
        return ", ".join(counters + [f"{key[1:].upper()} completed" for key in keys if done(use, key)])

    return state


def _begin(use: Use) -> None:
    planet = systems.tile(use.g, use["system"])
    if use.g.option("planet_events") and f"{planet}-1" in CARDS:
        first = Use(use.g, use.seat, f"{planet}-1", use["system"])
        # An effect may have gone on counting after it destroyed the last colony.
        use.g.set(first.counters, {})
        reveal(first, 1)


def _start_afresh(use: Use) -> None:
    for card in reversed(holdings.lying(use.g, use["system"])):
        if CARDS[card].kind == "planetary":
            holdings.lift_card(use.g, use["system"], card)


RULES = [
    COLONISED.then(_begin, rank=-1),
    PLANET_LOST.then(_start_afresh, when=lambda use: planets.owner(use.g, use["system"]) is None),
]
