"""What each bot aims for, and the form in which it says so."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from starledger.domain.games.sternenkinder.units.notation import read_file

# An action's id, and those of its details that the bot cares about.
Wish = tuple[str, dict[str, Any]]
Wishes = Iterator[Wish]

_FILE = read_file("campaign-bots")
OPENING: list[str] = _FILE["common"]["opening"]
TECHNOLOGIES: list[str] = _FILE["common"]["technologies"]
ADVISERS: list[str] = _FILE["common"]["advisers"]
DECLINED: list[str] = _FILE["common"]["declined"]


class Strategy(BaseModel, frozen=True, extra="forbid"):
    government: str
    policies: list[str]
    colonies: int
    technologies: list[str] = []
    warships: list[str] = []
    fleet: int = 0


STRATEGIES = {name: Strategy.model_validate(fields) for name, fields in _FILE["strategies"].items()}
