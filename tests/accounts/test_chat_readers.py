"""Who can read a match's chat."""

from tests.support.api import receive_until


async def heard(reader, match, **params):
    return [line["text"] for line in await reader.get(f"{match}/chat", **params)]


async def test_whoever_has_no_seat_gets_no_line_on_any_channel(server):
    match, (ada, ben) = await server.match()
    stranger = await server.player("Eve")
    async with server.spectator.live(match) as anonymous, stranger.live(match) as watching:
        await ada.post(f"{match}/chat", {"text": "Secret"})
        assert await heard(ben, match) == ["Secret"]
        for reader in (server.spectator, stranger):
            assert await heard(reader, match) == await heard(reader, match, after=0) == []
        version = (await ada.move(match))["version"]
        for socket in (anonymous, watching):
            assert "chat" not in {frame["type"] for frame in await receive_until(socket, version)}
    await ada.post(f"{match}/resign")
    assert [await heard(reader, match) for reader in (ada, stranger)] == [["Secret"], []]


async def test_taking_a_seat_and_leaving_it_again_shows_nothing_that_was_said_before(server):
    ada, ben, cy, eve = [await server.player(name) for name in ("Ada", "Ben", "Cy", "Eve")]
    match = (await ada.post("/api/matches", {"game": "race", "seats": 3}))["id"]
    await ada.post(f"{match}/join")
    await ada.post(f"{match}/chat", {"text": "Early"})
    await eve.post(f"{match}/join")
    await ada.post(f"{match}/chat", {"text": "Who are you?"})
    assert await heard(eve, match) == await heard(eve, match, after=0) == ["Who are you?"]
    await eve.post(f"{match}/resign")
    assert await heard(eve, match) == []
    for player in (ben, cy):
        await player.post(f"{match}/join")
    assert await heard(ben, match) == ["Early", "Who are you?"]


async def test_a_substitute_reads_from_their_arrival_on_and_whoever_left_reads_no_more(server):
    match, (ada, ben, _) = await server.match(3)
    await ada.post(f"{match}/chat", {"text": "Between us"})
    await ada.post(f"{match}/resign")
    await ben.post(f"{match}/chat", {"text": "She has gone"})
    assert await heard(ada, match) == []
    eve = await server.player("Eve")
    await eve.post(f"{match}/substitute", {"seat": 0})
    await ben.post(f"{match}/chat", {"text": "Welcome"})
    assert await heard(eve, match) == await heard(eve, match, after=0) == ["Welcome"]
    assert await heard(ada, match) == []
    assert len(await heard(ben, match)) == 3
