"""Servers on free loopback ports."""

import asyncio
import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

from starledger.infra.bus.in_process import InProcessBus
from starledger.infra.store.sqlite import STORE_FILE, SQLiteDatabase
from starledger.services.embedded import all_services, web_server
from tests.support.api import Reachable
from tests.support.matches import GAMES

STARLEDGER = str(Path(sys.executable).with_name("starledger"))


class Server(Reachable):
    def __init__(self, data):
        super().__init__()
        self.data = data

    def rows(self, table="stored_events"):
        with closing(sqlite3.connect(self.data / STORE_FILE)) as connection:
            return connection.execute(f"SELECT * FROM {table}").fetchall()


@asynccontextmanager
async def running(data, bus=None, games=GAMES, sweep_seconds=600):
    """All services in this process. The sweeps are off unless asked for, so that they cannot hide a lost message."""
    data.mkdir(exist_ok=True)
    server = Server(data)
    server.bus = bus or InProcessBus()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server.address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        async with (
            SQLiteDatabase.open(data / STORE_FILE) as server.database,
            all_services(server.bus, server.database, games, sweep_seconds) as gateway,
        ):
            web = web_server(gateway)
            serving = asyncio.create_task(web.serve([listener]))
            try:
                yield server
            finally:
                await server.http.aclose()
                web.should_exit = True
                await serving


class Process(Server):
    """`starledger serve` itself."""

    def start(self, port=0):
        command = [STARLEDGER, "serve", "--data", str(self.data), "--port", str(port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address, port = re.search(r"(http://127.0.0.1:(\d+))", self.process.stdout.readline()).groups()
        self.port = int(port)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
