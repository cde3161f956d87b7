"""What a card remembers for the present round only."""

from typing import Any

from starledger.domain.games.sternenkinder.campaign.core.cards import Use


def note_for_round(use: Use, name: str, value: Any) -> None:
    use.set_counter({"round": use.g.round, "value": value}, name)


def noted(use: Use, name: str, default: Any = None) -> Any:
    note = use.counter(name, None)
    return note["value"] if note and note["round"] == use.g.round else default
