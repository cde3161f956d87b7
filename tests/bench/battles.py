"""The battle engine against the plain Python rules that the tests keep, and on one and two cores."""

import os
import random
import time
from collections import Counter
from functools import partial
from statistics import median

from starledger._core import Chance
from starledger.domain.games.sternenkinder import DISTANT_WAR
from starledger.domain.kernel.run import Rules, Run
from starledger.domain.kernel.simulation import bot_answer
from starledger.infra.odds import odds
from tests.sternenkinder import plain_ground

GROUND = {
    "small": ({"infantry": 3, "tank": 1}, {"militia": 4}),
    "mixed": (
        {"infantry": 3, "heavy-infantry": 1, "tank": 2, "artillery": 1, "war-drones": 1, "air-force": 1},
        {"militia": 4, "infantry": 2, "heavy-infantry": 1, "tank": 1, "anti-orbital-gun": 1},
    ),
}
SPACE = {
    "3_against_3": ("2 kynzai, 1 siegard", "2 pilum, 1 aragut"),
    "12_against_12": (
        "4 sen-ka-to, 3 pilum, 2 siegard, ai-ta-te, buryja, ferropolis",
        "4 haradim, 3 kynzai, splittersturm, aragut, ballista, ma-jinji, apex",
    ),
}


def seconds(work, clock=time.process_time):
    started = clock()
    work()
    return clock() - started


def medians(*works, clock=time.process_time, runs=5):
    """The works take turns, so that a busy spell slows all alike."""
    return [
        median(times) for times in zip(*([seconds(work, clock) for work in works] for _ in range(runs)), strict=True)
    ]


def sampled(attacker, defender, samples=1_000_000, plain_samples=5000):
    luck, rust = random.Random(1), partial(odds, attacker, defender, method="sampled", samples=samples)
    python, one_core, two_threads = medians(
        lambda: [plain_ground.fight(attacker, defender, luck) for _ in range(plain_samples)],
        partial(rust, threads=1),
        partial(rust, threads=2),
    )
    load = os.getloadavg()[0]
    one, two = medians(partial(rust, threads=1), partial(rust, threads=2), clock=time.perf_counter)
    return {
        "python_per_cpu_second": round(plain_samples / python),
        "rust_per_cpu_second": round(samples / one_core),
        "ratio": round(samples / one_core / (plain_samples / python), 1),
        "two_cores_against_one": round(one / two, 2),
        # Well below 2, something else was running, and the ratio above says nothing.
        "cores_had": round(two_threads / two, 2),
        "cpu_time_of_two_threads_against_one": round(two_threads / one_core, 2),
        "load_average": round(load, 1),
    }


def exact(attacker, defender):
    rust = partial(odds, attacker, defender, method="exact")
    positions = rust()["positions"]
    repeats = max(1, 20_000 // positions)
    python, core = medians(
        partial(plain_ground.exact_odds, attacker, defender), lambda: [rust() for _ in range(repeats)], runs=3
    )
    return {
        "positions": positions,
        "python_ms": round(python * 1000, 2),
        "rust_ms": round(core / repeats * 1000, 3),
        "ratio": round(python * repeats / core, 1),
    }


def space(attacker, defender, samples=1000):
    rates = medians(
        *(partial(odds, attacker, defender, samples=samples, quick=quick, threads=1) for quick in (False, True)), runs=3
    )
    return {mode: round(samples / taken) for mode, taken in zip(("map", "quick"), rates, strict=True)}


def visits_by_hand(matches=30, **options):
    """Both seats give the doctrine's orders. A visit ends when the other is asked, and a reply also at a reveal."""
    visits, replies = [], []
    for number in range(matches):
        run = Run(Rules(DISTANT_WAR, DISTANT_WAR.options(**options), 2, Chance(b"bench", [str(number)])))
        counts, last, rolled = Counter(), None, False
        while run.outcome is None:
            prompt = min(run.prompts.values(), key=lambda prompt: prompt.seat != last)
            counts["visits", prompt.seat] += prompt.seat != last
            counts["replies", prompt.seat] += prompt.seat != last or rolled
            buying = prompt.kind in ("recruit", "count")
            run.answer(prompt.key, bot_answer(run, prompt, "greedy", None) if buying else [next(iter(prompt.options))])
            last, rolled = prompt.seat, any("learned" in fact for fact in run.take_facts())
        visits += [counts["visits", seat] for seat in (0, 1)]
        replies += [counts["replies", seat] for seat in (0, 1)]
    return {"visits": median(visits), "replies": median(replies)}


def measure():
    return {
        "by_hand": {"ground": visits_by_hand(), "space": visits_by_hand(space=True)},
        "sampled_ground": {name: sampled(*forces) for name, forces in GROUND.items()},
        "exact_ground": {name: exact(*forces) for name, forces in GROUND.items()},
        "space_per_cpu_second": {name: space(*forces) for name, forces in SPACE.items()},
    }
