"""The map, cards and counters that a match is played with. The files here are house designs."""

from functools import cached_property
from typing import Self

from pydantic import Field, model_validator

from starledger.domain.games.handful.content.cards import Alien, Card, CounterEntry, Faction, Technology
from starledger.domain.games.handful.content.chart import Chart, System
from starledger.domain.games.handful.content.terms import check_distinct
from starledger.domain.kernel import Entry, Replaceable

# By the number of players: how many habitable systems each is dealt, and as many others.
DEALT_SYSTEMS = {2: 5, 3: 4, 4: 3}
DEALT_TECHNOLOGIES = 2
DISPLAY_SIZE = 8
_DEALT_IN_ALL = [seats * each for seats, each in DEALT_SYSTEMS.items()]


class Content(Entry, frozen=True):
    chart: Chart
    systems: list[System]
    basics: list[Card] = Field(max_length=8)
    factions: list[Faction] = Field(min_length=max(DEALT_SYSTEMS), max_length=12)
    technologies: list[Technology] = Field(max_length=80)
    counters: list[CounterEntry] = Field(max_length=12)
    aliens: list[Alien] = Field(max_length=60)

    # Compared by identity, so that what follows from the content can be cached.
    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other

    @property
    def starting_cards(self) -> list[Card]:
        return [*self.basics, *(card for faction in self.factions for card in faction.cards)]

    @cached_property
    def card(self) -> dict[str, Card]:
        systems = [Card.model_construct(name=s.name, type="resource", symbols=s.symbols) for s in self.systems]
        return {card.name: card for card in (*systems, *self.starting_cards, *self.technologies)}

    @cached_property
    def system(self) -> dict[str, System]:
        return {system.name: system for system in self.systems}

    @cached_property
    def technology(self) -> dict[str, Technology]:
        return {card.name: card for card in self.technologies}

    @cached_property
    def counter(self) -> dict[str, CounterEntry]:
        return {counter.name: counter for counter in self.counters}

    @model_validator(mode="after")
    def _names_are_distinct_and_known(self) -> Self:
        cards = [*self.starting_cards, *self.technologies]
        named = [entry.name for part in (self.systems, cards, self.counters) for entry in part]
        check_distinct(named, "of the systems, cards and counters")
        check_distinct((faction.name for faction in self.factions), "factions")
        wanted = {f"factions.{index}.counter": faction.counter for index, faction in enumerate(self.factions)}
        wanted |= {f"aliens.{index}.reward": alien.reward for index, alien in enumerate(self.aliens)}
        for entry, name in wanted.items():
            if name not in self.counter:
                raise ValueError(f"{entry}: there is no counter {name!r}. The counters are: {', '.join(self.counter)}")
        for card in cards:
            if card.replaces and card.replaces not in self.card:
                raise ValueError(f"{card.name}: there is no card {card.replaces!r} to replace")
            if "reserve_counter" in card.does and not any(counter.reserve for counter in self.counters):
                raise ValueError(f"{card.name}: there is no counter that enlarges the reserves")
        return self

    @model_validator(mode="after")
    def _systems_fill_the_chart(self) -> Self:
        spaces = self.chart.spaces
        if len(self.systems) != len(spaces):
            raise ValueError(f"systems: there are {len(self.systems)} systems for {len(spaces)} spaces")
        for index, space in enumerate(spaces):
            if space.reference not in self.system:
                raise ValueError(f"chart.spaces.{index}.reference: there is no system {space.reference!r}")
        check_distinct((space.reference for space in spaces), "systems of the reference map")
        return self

    @model_validator(mode="after")
    def _there_is_enough_to_deal(self) -> Self:
        habitable = sum(system.aliens is not None for system in self.systems)
        if min(habitable, len(self.systems) - habitable) < max(_DEALT_IN_ALL):
            raise ValueError(f"systems: give at least {max(_DEALT_IN_ALL)} with aliens, and as many without")
        if len(self.aliens) < (neutral := habitable - min(_DEALT_IN_ALL)):
            raise ValueError(f"aliens: there are {len(self.aliens)} for up to {neutral} neutral habitable systems")
        wormholes = sum(card.copies for card in self.technologies if card.type == "wormhole")
        if wormholes > 1 or any(card.type == "wormhole" for card in self.starting_cards):
            raise ValueError("technologies: only one card may be of type wormhole, and it must be a technology")
        least = DISPLAY_SIZE + DEALT_TECHNOLOGIES * max(DEALT_SYSTEMS)
        if sum(card.copies for card in self.technologies) - wormholes < least:
            raise ValueError(f"technologies: the deal and the display take {least} cards")
        return self


CONTENT = Replaceable(Content, __name__)
