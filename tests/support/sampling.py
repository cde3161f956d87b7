"""How the suite and the benchmarks sample each game: its table in a `tests/*/sample.toml` (docs/adding-a-game.md)."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field


class Sampling(BaseModel, frozen=True, extra="forbid"):
    seeds: list[int] | None = None
    rounds: int | None = None
    bot_percent: int = Field(0, ge=0, le=100)
    always_hides: bool = True
    bench_matches: int = 300
    mail_options: dict[str, Any] | None = None


_STATED = {
    game: Sampling(**table)
    for path in sorted(Path(__file__).parents[1].glob("*/sample.toml"))
    for game, table in tomllib.loads(path.read_text("utf-8")).items()
}


def sampling_of(game):
    return _STATED.get(game.id, Sampling())
