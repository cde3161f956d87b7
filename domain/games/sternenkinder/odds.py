"""The odds of a battle on doctrine, from the engine that fights the real ones."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import orjson

from starledger._core import Chance, exact_odds, sampled_odds
from starledger.domain.games.sternenkinder.forces import DESIGNS, SIDES, TERRAIN, Engagement, Theatre
from starledger.domain.games.sternenkinder.questions import MAX_UNITS, engagement_of
from starledger.domain.games.sternenkinder.scenarios import SCENARIOS
from starledger.domain.games.sternenkinder.units.ships import FLEETS
from starledger.domain.kernel.odds import CONFIDENCE, MAX_SAMPLES, Loss, Odds, OddsProvider, OddsQuestion, interval
from starledger.domain.refusal import Code, Refusal

MAX_POSITIONS = 2_000_000
# Samples times units, which is about what the time depends on.
MAX_WORK: dict[Theatre, int] = {"ground": 100_000_000, "space": 500_000}
DEFAULT_SAMPLES: dict[Theatre, int] = {"ground": 200_000, "space": 5000}
RESULTS = ("attacker_wins", "defender_wins", "draw")


def prepare(question: OddsQuestion) -> Callable[[int], Odds]:
    engagement = engagement_of(question)
    return partial(_forecast, question, engagement, _samples(engagement, question.samples))


def _forecast(question: OddsQuestion, engagement: Engagement, samples: int, threads: int) -> Odds:
    if question.method != "sampled" and (exact := exact_odds(engagement.json, MAX_POSITIONS)):
        return _odds(engagement, exact, None)
    if question.method == "exact":
        raise Refusal(
            Code.BAD_REQUEST,
            f"Exact odds are for ground battles of up to {MAX_POSITIONS:,} positions. Sample this one.",
        )
    chance = Chance(str(question.seed).encode(errors="replace"))
    return _odds(engagement, sampled_odds(engagement.json, samples, chance, threads), samples)


def _samples(engagement: Engagement, wanted: int | None) -> int:
    theatre, units = engagement.theatre, len(engagement.units)
    most = min(MAX_SAMPLES, MAX_WORK[theatre] // units)
    if wanted and wanted > most:
        raise Refusal(Code.BAD_REQUEST, f"The limit for a {theatre} battle of {units} units is {most:,} samples.")
    return wanted or min(DEFAULT_SAMPLES[theatre], most // 5)


def _odds(engagement: Engagement, answer: str, samples: int | None) -> Odds:
    figures = orjson.loads(answer)
    # Sums of exact probabilities can pass 1 by a rounding error.
    results = [min(1.0, share) for share in figures["results"]]
    return {
        "attacker_wins": results[0],
        "defender_wins": results[1],
        "draw": results[2],
        "exact": samples is None,
        "positions": None if samples else figures["effort"],
        "samples": samples,
        "confidence": CONFIDENCE if samples else None,
        "intervals": {name: interval(share, samples) for name, share in zip(RESULTS, results, strict=True)}
        if samples
        else None,
        "theatre": engagement.theatre,
        "expected_rounds": sum(length * share for length, share in enumerate(figures["lengths"])),
        "rounds": figures["lengths"],
        "expected_losses": {
            name: _losses(engagement, side, figures["losses"][side]) for side, name in enumerate(SIDES)
        },
    }


def _losses(engagement: Engagement, side: int, means: list[float]) -> dict[str, Loss]:
    counts = Counter(unit.design.id for owner, unit in engagement.units if owner == side)
    return {
        design.id: {"name": design.name, "count": counts[design.id], "lost": lost}
        for design, lost in zip(engagement.designs, means, strict=True)
        if lost or counts[design.id]
    }


def choices() -> Mapping[str, Any]:
    return {
        "units": [
            {"id": unit.id, "name": unit.name, "german": unit.german, "theatre": theatre, "cost": unit.cost}
            for theatre, designs in DESIGNS.items()
            for unit in designs.values()
        ],
        "fleets": FLEETS,
        "example": {"attacker": "3 infantry, 1 tank", "defender": "4 militia"},
        "scenarios": [
            scenario.model_dump(include={"id", "name", "german", "theatre"}) for scenario in SCENARIOS.values()
        ],
        "terrain": list(TERRAIN),
        "limits": {"units": MAX_UNITS, "positions": MAX_POSITIONS, "samples_times_units": MAX_WORK},
    }


ODDS = OddsProvider(game="sternenkinder", prepare=prepare, choices=choices)
