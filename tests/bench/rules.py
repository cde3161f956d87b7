"""The rules alone: speed, the greedy bot, and how often a player must come back."""

import gc
import time
from contextlib import contextmanager
from statistics import mean, median

from starledger._core import Chance
from starledger.domain.kernel.run import Rules, Run
from starledger.domain.kernel.simulation import bot_answer, play_out
from starledger.domain.kernel.views import view_prompt, view_table
from tests.support.sampling import sampling_of


def start(game, seats, number, skip_forced=(), **options):
    return Run(Rules(game, game.options(**options), seats, Chance(b"bench", [str(number)]), skip_forced))


@contextmanager
def frozen_heap():
    """As a server does, or each full collection would walk through every module that the benchmarks have loaded."""
    gc.collect()
    gc.freeze()
    yield
    gc.unfreeze()


def play_at_random(game, numbers):
    """At every player count. As on a server and in `simulate`, the facts leave the table after each decision."""
    counts, decisions = range(game.min_seats, game.max_seats + 1), 0
    for number in numbers:
        seats = counts[number % len(counts)]
        decisions += play_out(start(game, seats, number), ["random"] * seats, take=len)
    return decisions


def decisions_per_cpu_second(game, matches, rounds=3):
    """With the deal, all facts and the bots' own time included."""
    rates = []
    with frozen_heap():
        for first in range(0, rounds * matches, matches):
            started = time.process_time()
            rates.append(play_at_random(game, range(first, first + matches)) / (time.process_time() - started))
    return round(median(rates))


def greedy_win_rate(game, seats, matches=200):
    wins = 0
    for number in range(matches):
        run, seat = start(game, seats, number), number % seats
        play_out(run, ["greedy" if other == seat else "random" for other in range(seats)])
        wins += run.outcome.ranking[0] == [seat]
    return wins / matches


def follow_orders(run, orders):
    """Gives every answer that a standing order has, for any seat."""
    while orders:
        for prompt in run.prompts.values():
            view = {"seat": prompt.seat, "table": view_table(run.table.position, run.rules.game.layout, prompt.seat)}
            answers = (order.answer(view, view_prompt(prompt, prompt.key, "")) for order in orders)
            if (answer := next((answer for answer in answers if answer is not None), None)) is not None:
                run.answer(prompt.key, answer)
                break
        else:
            return


def visits(run, orders=(), bots=None):
    """Seats drop by in turn, and each answers until nothing more is asked of it."""
    counts, luck = [0] * run.rules.seats, run.rules.chance.stream("bots", 0)
    while run.outcome is None:
        for seat in range(run.rules.seats):
            answered = False
            while prompt := next((p for p in run.prompts.values() if p.seat == seat and p.blocking), None):
                run.answer(prompt.key, bot_answer(run, prompt, bots[seat] if bots else "greedy", luck))
                follow_orders(run, orders)
                answered = True
            counts[seat] += answered
    return counts


def greedy_among_its_kind(game, seats, matches=100):
    runs = [start(game, seats, number) for number in range(matches)]
    trips = [count for run in runs for count in visits(run)]
    skipping = [count for number in range(matches) for count in visits(start(game, seats, number, range(seats)))]
    figures = {
        "ended_by_the_rules": mean(run.outcome.reason != "max_rounds" for run in runs),
        "rounds": round(mean(run.table.position.values["round"] for run in runs), 1),
        "winning_score": round(mean(max(run.outcome.scores) for run in runs), 1),
        "visits": median(trips),
        "visits_with_skip_forced": median(skipping),
    }
    if (options := sampling_of(game).mail_options) is not None:
        for name, orders in (("options", ()), ("options_and_orders", game.orders.values())):
            runs = (start(game, seats, number, **options) for number in range(matches))
            figures[f"visits_with_mail_{name}"] = median(count for run in runs for count in visits(run, orders))
    return figures


def measure(game):
    counts = range(game.min_seats, game.max_seats + 1)
    return {
        "decisions_per_cpu_second": decisions_per_cpu_second(game, sampling_of(game).bench_matches),
        "greedy_wins_against_random": {seats: greedy_win_rate(game, seats) for seats in counts},
        "greedy_among_its_kind": {seats: greedy_among_its_kind(game, seats) for seats in counts},
    }
