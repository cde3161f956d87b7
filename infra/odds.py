"""Odds from the installed providers. Any package can add one under the entry point `starledger.odds`."""

import os
from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points
from typing import Any

from pydantic import ValidationError

from starledger.domain.kernel.odds import Odds, OddsProvider, OddsQuestion
from starledger.domain.refusal import Code, Refusal

__all__ = ["odds"]

MAX_THREADS = 256


@cache
def _providers() -> dict[str, OddsProvider]:
    providers = [point.load() for point in entry_points(group="starledger.odds")]
    return {provider.game: provider for provider in providers}


def find_provider(game: str | None) -> OddsProvider:
    providers = _providers()
    if game is None and len(providers) == 1:
        return next(iter(providers.values()))
    if game not in providers:
        raise Refusal(Code.UNKNOWN_GAME, f"Name one of the games that offer odds: {', '.join(providers)}.")
    return providers[game]


def read_question(fields: Any) -> OddsQuestion:
    try:
        return OddsQuestion.model_validate(fields)
    except ValidationError as error:
        causes = (
            f"{'.'.join(map(str, each['loc'])):.120}: {each['msg'].removeprefix('Value error, ')}"
            for each in error.errors()[:3]
        )
        raise Refusal(Code.BAD_REQUEST, "; ".join(causes)) from None


def forecast(question: OddsQuestion, threads: int | None = None) -> Odds:
    if threads is not None and not 1 <= threads <= MAX_THREADS:
        raise Refusal(Code.BAD_REQUEST, f"Use 1 to {MAX_THREADS} threads.")
    return find_provider(question.game).prepare(question)(threads or os.cpu_count() or 1)


def odds(
    attacker: Mapping[str, int] | str,
    defender: Mapping[str, int] | str = "",
    *,
    threads: int | None = None,
    **more: Any,
) -> Odds:
    """The odds of a battle, on all cores by default. docs/odds.md has the keywords. Bad input raises `Refusal`."""
    return forecast(read_question({"attacker": attacker, "defender": defender, **more}), threads)
