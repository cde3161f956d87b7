"""The questions and log lines of a battle in the campaign."""

from collections.abc import Mapping, Sequence
from typing import Any

from starledger.domain.games.sternenkinder.wording.events import word_event
from starledger.domain.games.sternenkinder.wording.orders import QUESTIONS, word_question

# Before the keys of the engine's events.
EVENT = "battle/"
RETREAT_TO = "retreat-to"
KINDS = (*QUESTIONS, RETREAT_TO)


def word_prompt(kind: str, args: Mapping[str, Any]) -> str:
    return f"Where do your ships retreat to from {args['system']}?" if kind == RETREAT_TO else word_question(kind, args)


def word_note(key: str, args: Mapping[str, Any], names: Sequence[str]) -> str:
    if key == f"{EVENT}round":
        return f"Battle round {args['round']} begins."
    return word_event(key.removeprefix(EVENT), args, names, nobody="Neutral")
