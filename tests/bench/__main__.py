"""`make bench`, or `python -m tests.bench PART...`. The last line is one JSON object; see docs/performance.md."""

import asyncio
import json
import sys

from starledger.infra.games import installed_games
from tests.bench import battles, campaign, cluster, deadlines, history, pages, rules, server

PARTS = {
    "games": lambda: {game.id: rules.measure(game) for game in installed_games().values()},
    "campaign": campaign.measure,
    "battles": battles.measure,
    "server": lambda: asyncio.run(server.measure()),
    "pages": lambda: asyncio.run(pages.measure()),
    "deadlines": lambda: asyncio.run(deadlines.measure()),
    "history": lambda: asyncio.run(history.measure()),
    "cluster": lambda: asyncio.run(cluster.measure()),
}

chosen = sys.argv[1:] or list(PARTS)
if unknown := [name for name in chosen if name not in PARTS]:
    sys.exit(f"There is no benchmark {unknown[0]!r}; there are {', '.join(PARTS)}.")
print(json.dumps({name: PARTS[name]() for name in chosen}))
