"""Runs outside reference cases, DIR/<game>/*.jsonl, through the rules code that plays matches."""

import json
import sys
from pathlib import Path

from starledger.domain.games.race.cards import CARDS
from starledger.domain.games.race.costs import ways_to_place
from starledger.domain.games.race.empire import Empire
from starledger.domain.games.race.scoring import score
from starledger.domain.refusal import Refusal
from starledger.infra.odds import odds

TOLERANCE = 1e-9
RACE_CARD = {card.name: card for card in CARDS}


def race_empire(case):
    return Empire(tuple(RACE_CARD[name].id for name in case["tableau"]))


def race_score(case):
    return {"score": score(race_empire(case), case["chips"])}


def race_placement(case):
    ways = ways_to_place(race_empire(case), RACE_CARD[case["card"]], case["hand_size"], case["bonus"])
    return {"legal": bool(ways), "cards_to_pay": min((way.cost for way in ways if not way.scrapped), default=None)}


def ground_odds(case):
    computed = odds(case["attacker"], case["defender"], method="exact", game="sternenkinder")
    return {result: computed[result] for result in ("attacker_wins", "defender_wins", "draw")}


RUNNERS = {
    "race/scores.jsonl": race_score,
    "race/placements.jsonl": race_placement,
    "sternenkinder/ground-odds.jsonl": ground_odds,
}


def agrees(computed, expected):
    return abs(computed - expected) <= TOLERANCE if isinstance(computed, float) else computed == expected


def run_file(path, name):
    """Yields whether each case agrees."""
    with path.open(encoding="utf-8-sig") as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                case = json.loads(line)
                computed = RUNNERS[name](case)
                expected = {key: case[key] for key in computed}
                agreed = all(agrees(computed[key], expected[key]) for key in computed)
            except (ValueError, KeyError, TypeError, Refusal) as error:
                print(f"{name}:{number}: cannot run this case: {error!r}")
                yield False
                continue
            if not agreed:
                print(f"{name}:{number}: expected {expected}, got {computed}")
            yield agreed


def main(folder):
    results = []
    for path in sorted(Path(folder).glob("*/*.jsonl")):
        name = path.relative_to(folder).as_posix()
        if name in RUNNERS:
            agreed = list(run_file(path, name))
            print(f"{name}: {sum(agreed)} of {len(agreed)} agree")
            results += agreed or [False]
        else:
            print(f"{name}: there is no runner for this file")
            results.append(False)
    if not results:
        print(f"There are no cases to run in {folder}/<game>/*.jsonl")
    print(f"{sum(results)} passed, {results.count(False)} failed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
