"""`make bench`. The last line is one JSON object; docs/performance.md explains it."""

import asyncio
import json

from starledger.infra.games import installed_games
from tests.bench import history, rules, server

report = {"games": {game.id: rules.measure(game) for game in installed_games().values()}}
report["server"] = asyncio.run(server.measure())
report["history"] = asyncio.run(history.measure())
print(json.dumps(report))
