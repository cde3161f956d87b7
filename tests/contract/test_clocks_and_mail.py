"""Deadlines, outages and the queue of deliveries, on each store and bus."""

import pytest

from tests.support.api import eventually
from tests.support.post import Post, prose_of


@pytest.fixture
async def post(tmp_path, url, nats_url):
    async with Post(tmp_path, url=url, nats=nats_url) as post:
        yield post


async def test_a_deadline_survives_a_restart_gains_the_outage_and_fires_once(post):
    ada, ben = await post.correspondent("Ada"), await post.correspondent("Ben", notices="digest", digest_at="12:20")
    match = await post.seat(ada, ben, turn_seconds=3600)
    await ada.reply(await ada.one_mail(), "1 2")
    await post.wait(minutes=30)
    assert "Discard 2 cards" in prose_of(await ben.one_mail())

    async def has_beaten():
        return {beat for _, beat in post.rows("heartbeats")} == {post.clock.ms}

    await eventually(has_beaten)
    await post.stop()
    post.clock.advance(hours=5)
    await post.start()
    await post.settled()
    assert (await ben.get(match))["deadline"] == post.clock.after(minutes=30)
    await post.wait(minutes=20)
    assert "Reminder" in prose_of(await ben.one_mail())
    await post.wait(minutes=10)
    await post.settled()
    told = [line for line in await post.log(match) if "server" in line or "out of time" in line]
    assert told == [
        "The server was away for 5 hours, which no clock counts.",
        "Ben is out of time, so a bot makes that move.",
    ]
    assert [turn["deadline"] for turn in await ben.get("/api/players/me/turns")] == [post.clock.after(hours=1)]

    await ada.reply(await ada.one_mail(), "order forced")
    assert '"order forced" (given)' in prose_of(await ada.one_mail())
    assert (await ada.call("GET", f"/matches/{match}")).status_code == 200


async def test_a_substitute_takes_an_abandoned_seat_and_its_player_loses_sight_of_it(post):
    ada, ben, sub = [await post.player(name) for name in ("Ada", "Ben", "Sub")]
    match = await post.seat(ada, ben, turn_seconds=60, on_deadline="bot_takes_seat", holiday_days=1)
    await ada.post(f"{match}/holiday", {"days": 1})
    await post.wait(minutes=1)
    early = await sub.call("POST", f"{match}/substitute", json={"seat": 1})
    assert (early.json()["code"], post.clock.after(minutes=2) in early.text) == ("seat_taken", True)
    await post.wait(minutes=2)
    assert await sub.post(f"{match}/substitute", {"seat": 1}) == {"seat": 1}
    assert ((await ben.get(match))["seat"], (await sub.get(match))["seat"]) == (None, 1)
    assert (await ben.call("POST", f"{match}/reclaim")).json()["code"] == "no_seat"
