"""Race and catanatron by the method of rules.py. They take short turns, so that both meet the same machine."""

import json
from collections import Counter
from time import process_time

from catanatron import Color, Game, RandomPlayer

from starledger.domain.games.race import GAME
from tests.bench.rules import frozen_heap, play_at_random


def race(turn):
    return play_at_random(GAME, range(15 * turn, 15 * turn + 15))


def catan(turn):
    decisions = 0
    for seats in (2, 3, 4):
        game = Game([RandomPlayer(color) for color in list(Color)[:seats]], seed=3 * turn + seats - 1)
        game.play()
        decisions += len(game.state.actions)
    return decisions


def main():
    decisions, seconds = Counter(), Counter()
    with frozen_heap():
        for turn in range(40):
            for side in (race, catan):
                started = process_time()
                decisions[side] += side(turn)
                seconds[side] += process_time() - started
    print(json.dumps([{"decisions_per_cpu_second": round(decisions[side] / seconds[side])} for side in (race, catan)]))


if __name__ == "__main__":
    main()
