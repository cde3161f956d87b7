"""The embedded server as a process: its memory at rest, and one match at a time."""

import asyncio

from tests.bench import load
from tests.bench.gauges import gauged_embedded


async def measure():
    async with gauged_embedded() as server:
        await asyncio.sleep(2)
        return {"idle_megabytes": server.megabytes()["server"], "one_match": await load.measure(server, 1)}
