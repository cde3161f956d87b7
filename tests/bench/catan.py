"""Catanatron's decisions per CPU-second, by the method of rules.py: random players at 2 to 4 seats, set-up included."""

import gc
import json
import time

from catanatron import Color, Game, RandomPlayer

gc.collect()
gc.freeze()
started, decisions = time.process_time(), 0
for number in range(60):
    game = Game([RandomPlayer(color) for color in list(Color)[: 2 + number % 3]], seed=number + 1)
    game.play()
    decisions += len(game.state.actions)
print(json.dumps({"decisions_per_cpu_second": round(decisions / (time.process_time() - started))}))
