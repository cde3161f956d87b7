"""The embedded server as a process: memory at rest, and whole matches over WebSocket."""

import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.api import play_live
from tests.support.servers import Process


async def load(server, process, count):
    matches = [await server.match(options={"max_rounds": 20}) for _ in range(count)]
    rows, started, cpu = len(server.rows()), time.perf_counter(), sum(process.cpu_times()[:2])
    await asyncio.gather(*(play_live(player, match) for match, players in matches for player in players))
    seconds, cpu = time.perf_counter() - started, sum(process.cpu_times()[:2]) - cpu
    commands = len(server.rows()) - rows
    return {
        "commands_per_second": round(commands / seconds),
        "cpu_ms_per_command": round(1000 * cpu / commands, 2),
        "megabytes": round(process.memory_info().rss / 1e6),
    }


async def measure():
    with TemporaryDirectory() as folder:
        server = Process(Path(folder)).start()
        try:
            process = psutil.Process(server.process.pid)
            await server.spectator.get("/healthz")
            await asyncio.sleep(2)
            idle = round(process.memory_info().rss / 1e6)
            return {"idle_megabytes": idle, "1": await load(server, process, 1), "64": await load(server, process, 64)}
        finally:
            await server.http.aclose()
            server.kill()
