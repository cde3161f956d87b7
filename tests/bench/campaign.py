"""Sternenkinder's campaign: how its strategies fare against each other, and what a late match takes in memory."""

import gc
import os
import tracemalloc
from collections import Counter
from statistics import mean, median

from starledger.domain.games.sternenkinder.campaign.bots.strategies import STRATEGIES
from starledger.domain.games.sternenkinder.campaign.core.galaxy import Galaxy
from starledger.domain.games.sternenkinder.campaign.game import CAMPAIGN
from starledger.domain.games.sternenkinder.campaign.state.accounts import victory_points
from starledger.domain.match.aggregate import project
from starledger.domain.match.play import Play
from tests.bench.rules import start, visits
from tests.support.matches import Sample, stored_and_read

NAMES = list(STRATEGIES)


def strategies(matches):
    """Each number of seats in turn, with the strategies rotating through the seats."""
    endings, wins, played, sources, rounds, scores, trips = Counter(), Counter(), Counter(), Counter(), [], [], []
    for number in range(matches):
        seats = 2 + number % 5
        bots = [NAMES[(number // 5 + seat) % len(NAMES)] for seat in range(seats)]
        run = start(CAMPAIGN, seats, number)
        trips += visits(run, bots=bots)
        endings[run.outcome.reason] += 1
        rounds.append(run.table.position.values["round"])
        scores += run.outcome.scores
        played.update(bots)
        for winner in run.outcome.ranking[0]:
            wins[bots[winner]] += 1
            victory_points(Galaxy(run.table), winner, why := [])
            sources.update(dict(why))
    return {
        "endings": dict(endings),
        "rounds": {"least": min(rounds), "median": median(rounds), "most": max(rounds)},
        "mean_score": round(mean(scores), 1),
        "wins_of_seats_played": {name: [wins[name], played[name]] for name in NAMES},
        "points_of_winners": dict(sources.most_common(10)),
        "visits": median(trips),
    }


def megabytes_in_the_last_round():
    """Six greedy seats, just before the last step of orders resolves: the aggregate, and the rules resumed from it."""
    sample = Sample(CAMPAIGN, 6, bot_percent=100).play_until()
    staged = (
        event.originator_version
        for event in sample.events
        for fact in getattr(event, "facts", ())
        if fact["fact"] == "staged" and fact["stage"] == "encounters"
    )
    events = sample.events[: max(staged) - 1]
    gc.collect()
    tracemalloc.start()
    match = project(None, map(stored_and_read, events))
    play = Play.resume(CAMPAIGN, match)
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return {"round": play.position.values["round"], "megabytes": round(size / 2**20, 1)}


def measure():
    return strategies(int(os.environ.get("CAMPAIGN_MATCHES", 200))) | {"six_seats": megabytes_in_the_last_round()}
