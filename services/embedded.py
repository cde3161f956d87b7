"""All services in one process."""

import signal
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from starledger.infra.bus import Bus
from starledger.infra.bus.in_process import InProcessBus
from starledger.infra.data_folder import CannotStart, hold_data_folder
from starledger.infra.games import Games, installed_games
from starledger.infra.store.database import Database
from starledger.infra.store.sqlite import STORE_FILE, SQLiteDatabase
from starledger.infra.tasks import Tasks
from starledger.services.bots.service import Bots
from starledger.services.engine.service import Engine
from starledger.services.gateway.app import create_gateway
from starledger.services.gateway.bodies import MAX_BODY_BYTES
from starledger.services.lobby.service import Lobby
from starledger.services.notifications.service import Notifications

# How soon a lost message is made up for.
SWEEP_SECONDS = 10.0


@asynccontextmanager
async def all_services(
    bus: Bus, database: Database, games: Games, sweep_seconds: float = SWEEP_SECONDS
) -> AsyncIterator[FastAPI]:
    tasks = Tasks()
    try:
        # Whoever listens starts before the engine, which at once publishes what was left in its outbox.
        await Lobby(bus, database, games).start()
        await Notifications(bus, database).start()
        gateway = await create_gateway(bus, sweep_seconds)
        await Bots(bus, games, tasks).start(sweep_seconds)
        await Engine(bus, database, games, tasks).start(sweep_seconds)
        yield gateway
    finally:
        await tasks.stop()


def web_server(gateway: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        gateway,
        lifespan="off",
        log_config=None,
        log_level="warning",
        access_log=False,
        ws_max_size=MAX_BODY_BYTES,
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise CannotStart(
            f"Cannot listen on {host} port {port}: {cause}. Choose another with --host or --port."
        ) from None


async def serve(data: Path, host: str, port: int, on_ready: Callable[[int], None]) -> None:
    with hold_data_folder(data), _listen(host, port) as listener:
        async with (
            SQLiteDatabase.open(data / STORE_FILE) as database,
            all_services(InProcessBus(), database, installed_games()) as gateway,
        ):
            server = web_server(gateway)
            # When it has stopped, uvicorn raises the signal again, which would end the process before the store closes.
            for stop in (signal.SIGINT, signal.SIGTERM):
                signal.signal(stop, server.handle_exit)
            on_ready(listener.getsockname()[1])
            await server.serve([listener])
