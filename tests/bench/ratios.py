"""The product against its peers. They take turns, three times, and each figure is the median of its three."""

import os
import sys
from functools import partial
from statistics import median

import uvloop

from tests.bench import battles, load, peers
from tests.bench.gauges import gauged_cluster, gauged_embedded

ROUNDS = 3
FLOORS = {"cluster_64": 10, "cluster_1": 5, "embedded_64": 1.5, "rules": 1.5, "battles": 50, "exact_odds": 20}


def served(start, matches):
    async def run():
        async with start() as server:
            return await load.measure(server, matches)

    return uvloop.run(run())


def medians(reports):
    if not isinstance(reports[0], dict):
        return median(reports)
    return {key: medians([report.get(key, 0) for report in reports]) for key in reports[0]}


def in_turn(ours, theirs):
    return compared(lambda: (ours(), theirs()), "commands_per_second")


def compared(both, rate):
    runs = [both() for _ in range(ROUNDS)]
    product, peer = (medians(reports) for reports in zip(*runs, strict=True))
    return {
        "ratio": round(product[rate] / peer[rate], 2),
        "product": product,
        "peer": peer,
        "runs": [[report[rate] for report in run] for run in runs],
    }


def least(measure):
    """Of the battles measured, the one in which Rust leads by least."""
    return min((measure(*forces) for forces in battles.GROUND.values()), key=lambda report: report["ratio"])


CONTESTS = {
    "cluster_64": lambda: in_turn(partial(served, gauged_cluster, 64), partial(peers.boardgameio_on_postgres, 64)),
    "cluster_1": lambda: in_turn(partial(served, gauged_cluster, 1), partial(peers.boardgameio_on_postgres, 1)),
    "embedded_64": lambda: in_turn(partial(served, gauged_embedded, 64), partial(peers.boardgameio, 64)),
    "rules": lambda: compared(peers.race_and_catanatron, "decisions_per_cpu_second"),
    "battles": lambda: least(battles.sampled),
    "exact_odds": lambda: least(battles.exact),
}


def measure(names):
    peers.install()
    contests, busy = {}, os.getloadavg()[0]
    for name in names:
        contests[name] = CONTESTS[name]()
        print(f"{name}: {contests[name]['ratio']}, with a floor of {FLOORS[name]}", file=sys.stderr)
    return {
        "ratios": {name: contest["ratio"] for name, contest in contests.items()},
        "below_floor": [name for name, contest in contests.items() if contest["ratio"] < FLOORS[name]],
        "load_average_before": round(busy, 1),
        "contests": contests,
    }
