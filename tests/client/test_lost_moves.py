"""A bot whose move the server's store has lost."""

import asyncio

import pytest

from starledger.client import Client, FoulPlay
from tests.contract.test_store_going_back import standby_of
from tests.support.api import eventually
from tests.support.commands import starledger
from tests.support.servers import running


async def test_a_bot_makes_a_lost_move_again(tmp_path):
    def play(address, token, match):
        # The audit at the end misses the move that the bot has a receipt for.
        with Client(address, token=token, patience=1) as client, pytest.raises(FoulPlay):
            client.match(match).play(lambda view, prompt: [it["id"] for it in prompt["options"][: prompt["min"]]])

    async def has_moved():
        return (await bo.get(match))["waiting_for"] == [1]

    async def was_told():
        return (await bo.get(match))["went_back"]

    async with running(tmp_path, sweep_seconds=0.05) as server:
        match, (ada, bo) = await server.match()
        fail_over = await standby_of(server)
        await bo.move(match)
        playing = asyncio.create_task(asyncio.to_thread(play, server.address, ada.token, match))
        await eventually(has_moved)
        await fail_over()
        await eventually(was_told)
        await eventually(has_moved)
        await bo.post(f"{match}/resign")
        await playing


async def test_a_bot_plays_on_after_a_backup_has_been_restored(process, tmp_path):
    def play(address, token, match):
        with Client(address, token=token, patience=60) as client, pytest.raises(FoulPlay, match="export"):
            client.match(match).play(lambda view, prompt: [it["id"] for it in prompt["options"][: prompt["min"]]])

    async def has_moved():
        return playing.done() or (await bo.get(match))["waiting_for"] == [1]

    match, (ada, bo) = await process.match()
    await bo.move(match)
    backup = tmp_path / "backup.db"
    assert starledger("admin", "backup", backup, "--data", process.data)[0] == 0
    playing = asyncio.create_task(asyncio.to_thread(play, process.address, ada.token, match))
    await eventually(has_moved)
    process.kill()
    process.data = tmp_path / "restored"
    assert starledger("admin", "restore", backup, "--data", process.data)[0] == 0
    process.start(process.port)
    await eventually(has_moved)
    await bo.post(f"{match}/resign")
    await playing
