"""Tokens, sign-in links, chat and ratings."""

import asyncio
import json

import pytest
from websockets.exceptions import ConnectionClosed

from starledger.services.gateway.limits import Limits
from tests.support.api import Caller, command_for, receive
from tests.support.clock import Clock
from tests.support.servers import running


@pytest.fixture
async def server(tmp_path, url, nats_url):
    clock = Clock()
    settings = {"limits": Limits(trust_seconds=0), "clock": clock, "sweep_seconds": 0.2}
    async with running(tmp_path, url=url, nats=nats_url, **settings) as server:
        server.clock = clock
        yield server


async def test_a_bots_token_plays_until_it_is_revoked_and_a_link_signs_in_once(server):
    match, (ada, bo) = await server.match()
    issued = await ada.post("/api/players/me/tokens", {"label": "my bot"})
    bot = Caller(server, issued["token"])
    assert await bot.get("/api/players/me") == {"id": ada.id, "name": "Player 0"}
    assert (await bot.call("POST", "/api/players/me/tokens", json={"label": "more"})).status_code == 403
    assert (await bot.call("POST", "/api/players/me/sign-in-link")).status_code == 403
    await bo.call("DELETE", f"/api/players/me/tokens/{issued['id']}")
    async with bot.live(match) as socket:
        prompt = (await receive(socket, "view"))["view"]["prompts"][0]
        assert (await ada.call("DELETE", f"/api/players/me/tokens/{issued['id']}")).status_code == 204
        with pytest.raises(ConnectionClosed, match="revoked"):  # noqa: PT012 - either may notice the close
            await socket.send(json.dumps(command_for(prompt)))
            await receive(socket, "accepted")
    assert (await ada.get(match))["prompts"] == [prompt]
    assert (await bot.call("GET", "/api/players/me")).status_code == 401

    link = (await ada.post("/api/players/me/sign-in-link"))["link"]
    assert "Player 0" in (await server.http.get(link)).text
    replies = await asyncio.gather(server.http.post(link), server.http.post(link))
    assert sorted(reply.status_code for reply in replies) == [303, 404]
    assert (await server.spectator.get("/api/players/me"))["id"] == ada.id
    link = (await ada.post("/api/players/me/sign-in-link"))["link"]
    server.clock.advance(minutes=16)
    assert (await server.http.post(link)).status_code == 404


async def test_chat_is_numbered_live_and_only_for_seats(server):
    match, (ada, bo) = await server.match()
    async with bo.live(match) as socket:
        await receive(socket, "view")
        first = await ada.post(f"{match}/chat", {"text": " <b>hi</b> "}, headers={"Idempotency-Key": "k"})
        assert (await receive(socket, "chat"))["line"] == first
    assert await ada.post(f"{match}/chat", {"text": "<b>hi</b>"}, headers={"Idempotency-Key": "k"}) == first
    await asyncio.gather(ada.post(f"{match}/chat", {"text": "a"}), bo.post(f"{match}/chat", {"text": "b"}))
    assert [line["number"] for line in await bo.get(f"{match}/chat")] == [1, 2, 3]
    assert {line["text"] for line in await bo.get(f"{match}/chat", after=1)} == {"a", "b"}
    stranger = await server.player()
    assert (await stranger.call("POST", f"{match}/chat", json={"text": "x"})).status_code == 403
    for text in ("", "a\nb", "x" * 501):
        assert (await ada.call("POST", f"{match}/chat", json={"text": text})).status_code == 422
