"""The lists, the ratings and the turn mail follow the store, whatever NATS has kept or lost."""

import asyncio
import shutil
from functools import partial

import pytest

from starledger.infra.bus.jetstream import NEWS
from tests.support.api import Caller, eventually
from tests.support.clock import Clock
from tests.support.commands import starledger
from tests.support.servers import running

NO_NOTICES = ("gateway", "lobby", "engine")


@pytest.fixture
def member(tmp_path, nats, new_database):
    return partial(running, tmp_path, url=new_database(), nats=nats.url, sweep_seconds=0.1)


def turns_of(server, player):
    async def turns():
        return [turn["match"] for turn in await Caller(server, player.token).get("/api/players/me/turns")]

    return eventually(turns)


async def published(server):
    async def outbox_is_empty():
        return not server.rows("outbox")

    await eventually(outbox_is_empty)


async def test_news_from_after_a_backup_does_not_reach_the_restored_lists(member, tmp_path, new_database):
    backup, restored = tmp_path / "backup.db", new_database()
    async with member() as server:
        kept, (ada, _) = await server.match()
        await asyncio.to_thread(starledger, "admin", "backup", backup, "--database", server.url)
    async with member(only=NO_NOTICES) as server:
        ada = Caller(server, ada.token)
        lost = (await ada.post("/api/matches", {"game": "race", "seats": 2, "bots": 1}))["id"]
        await ada.post(f"{lost}/join")
        await ada.move(kept)
        await published(server)
    assert starledger("admin", "restore", backup, "--database", restored)[0] == 0
    async with member(url=restored) as server:
        assert await turns_of(server, ada) == [kept]


async def test_a_service_that_was_away_until_its_news_expired_catches_up(member):
    clock = Clock()
    async with member(only=NO_NOTICES, clock=clock) as server:
        async with member(only=("notifications",), clock=clock):
            pass
        match, (ada, _) = await server.match()
        await published(server)
        await server.bus.js.purge_stream(NEWS)
        clock.advance(days=2)
        async with member(only=("notifications",), clock=clock):
            assert await turns_of(server, ada) == [match]


async def test_news_that_nats_had_not_synced_when_it_crashed_is_announced_again(member, nats, tmp_path):
    async def restart_nats(between):
        await asyncio.to_thread(nats.stop)
        between()
        await asyncio.to_thread(nats.start)
        await eventually(is_healthy)

    async def is_healthy():
        return (await server.spectator.call("GET", "/healthz")).status_code == 200

    async def knows_its_bus():
        return "bus" in dict(server.rows("marks"))

    def go_back():
        shutil.rmtree(nats.storage)
        shutil.copytree(tmp_path / "synced", nats.storage)

    async with member(only=NO_NOTICES) as server:
        # Otherwise the bus would be taken for a new one, which is another case.
        await eventually(knows_its_bus)
        await restart_nats(lambda: shutil.copytree(nats.storage, tmp_path / "synced"))
        match, (ada, _) = await server.match()
        await published(server)
        await restart_nats(go_back)
        async with member(only=("notifications",)):
            assert await turns_of(server, ada) == [match]
