"""Players, creating and joining, and the lists."""

import asyncio
import hashlib

from tests.support.api import eventually, receive

RACE = {"game": "race", "seats": 2}


async def test_the_catalogue_describes_games_options_and_cards(server):
    assert await server.spectator.get("/healthz") == {"status": "ok"}
    race = next(game for game in await server.spectator.get("/api/games") if game["id"] == "race")
    assert (race["name"], race["min_seats"], race["max_seats"]) == ("Race for the Galaxy", 2, 4)
    assert race["options"]["first_game"]["default"] is False
    assert (await server.spectator.get("/api/games/race/components"))["gem-world"]["cost"] == 2
    paths = (await server.spectator.get("/openapi.json"))["paths"]
    assert "requestBody" in paths["/api/matches/{match}/commands"]["post"]


async def test_only_the_hash_of_a_token_is_stored_and_no_address_is_in_the_log(server):
    body = {"name": "Ada", "email": "ada@example.org"}
    credentials = await server.spectator.post("/api/players", body, headers={"Idempotency-Key": "retry-me"})
    headers = {"Authorization": f"Bearer {credentials['token']}"}
    match = await server.spectator.post("/api/matches", RACE | {"private": True}, headers=headers)
    await server.spectator.post(f"{match['id']}/join", headers=headers)

    on_disk = repr([batch async for batch in server.database.dump()]).encode()
    on_disk += b"".join(path.read_bytes() for path in server.data.glob("starledger.*"))
    assert hashlib.sha256(credentials["token"].encode()).hexdigest().encode() in on_disk
    assert not any(secret.encode() in on_disk for secret in (credentials["token"], match["invitation"], "retry-me"))
    assert "example.org" not in repr(server.rows())


async def test_names_in_any_script_reach_views_lists_and_the_log(server):
    for name in ("李小龍", "Ёлка", "علي\u200cرضا", "प्रिया", "👩\u200d🚀", "'); DROP--", "<b>{0}%s"):
        await assert_shown_as(server, name, name)
    await assert_shown_as(server, "  Zoe\u0308 ", "Zoë")


async def assert_shown_as(server, typed, shown):
    player = await server.player(typed)
    match = (await player.post("/api/matches", RACE | {"bots": 1}))["id"]
    await player.post(f"{match}/join")
    assert (await server.spectator.get(match))["players"][0]["name"] == shown
    assert (await server.spectator.get("/api/matches"))[0]["players"][0]["name"] == shown
    assert any(line.startswith(f"{shown} starts with") for line in (await player.events(match))[3]["log"])


async def test_a_match_starts_when_its_seats_are_full(server):
    ada, bo, cy = [await server.player(name) for name in ("Ada", "Bo", "Cy")]
    created = await ada.post("/api/matches", RACE)
    match, view = created["id"], await ada.get(created["id"])
    assert (view["status"], view["seat"], view["commitment"]) == ("open", None, created["commitment"])
    assert await bo.post(f"{match}/join", {"commitment": created["commitment"], "entropy": "ß"}) == {"seat": 0}
    assert await bo.post(f"{match}/join") == {"seat": 0}

    replies = await asyncio.gather(*(player.call("POST", f"{match}/join") for player in (ada, cy)))

    assert sorted((reply.status_code, reply.json().get("code")) for reply in replies) == [
        (200, None),
        (409, "match_full"),
    ]
    view = await bo.get(match)
    assert (view["status"], view["waiting_for"], view["seed"], view["result"]) == ("running", [0, 1], None, None)


async def test_a_seat_can_be_left_and_only_the_creator_aborts_before_the_start(server):
    ada, bo = await server.player("Ada"), await server.player("Bo")
    match = (await ada.post("/api/matches", RACE))["id"]
    await bo.post(f"{match}/join")
    assert (await bo.call("POST", f"{match}/abort")).json()["code"] == "not_allowed"
    await bo.post(f"{match}/resign")
    assert (await bo.get(match))["players"] == [None, None]
    assert await bo.get("/api/matches", mine=True) == []
    assert (await ada.post(f"{match}/abort"))["status"] == "aborted"
    view = await bo.get(match)
    assert hashlib.sha256(bytes.fromhex(view["seed"])).hexdigest() == view["commitment"]
    assert (await bo.call("POST", f"{match}/join")).json()["code"] == "match_ended"


async def test_a_private_match_exists_only_for_those_invited(server):
    ada, guest, stranger = [await server.player(name) for name in ("Ada", "Guest", "Stranger")]
    created = await ada.post("/api/matches", RACE | {"private": True})
    match = created["id"]
    await guest.post(f"{match}/join", {"invitation": created["invitation"]})
    for method, path, body in [
        ("GET", "", None),
        ("GET", "/events", None),
        ("POST", "/join", {"invitation": "guéss"}),
        ("POST", "/preview", {"prompt": "1", "picks": []}),
        ("POST", "/abort", None),
    ]:
        assert (await stranger.call(method, match + path, json=body)).json()["code"] == "unknown_match"
    listed = [len(await caller.get("/api/matches")) for caller in (ada, guest, stranger, server.spectator)]
    assert listed == [1, 1, 0, 0]

    async with guest.live(match) as socket:
        await receive(socket, "view")
        await guest.post(f"{match}/resign")
        assert (await receive(socket))["problem"]["code"] == "unknown_match"


async def test_matches_are_listed_by_status_and_owner_newest_first(server):
    running, (ada, _) = await server.match()
    waiting = (await (await server.player()).post("/api/matches", RACE))["id"]

    async def listed(**query):
        return [match["id"] for match in await ada.get("/api/matches", **query)]

    assert await listed() == [waiting, running]
    assert await listed(status="open") == await listed(limit=1) == [waiting]
    assert await listed(mine=True) == await listed(offset=1) == [running]
    await ada.post(f"{running}/resign")
    assert (await ada.get("/api/matches", status="finished"))[0]["result"]["winners"] == [1]


async def test_the_list_of_turns_follows_who_is_awaited(server):
    match, (ada, bo) = await server.match()
    assert await ada.get("/api/players/me/turns") == [
        {"match": match, "game": "race", "seat": 0, "since": 4, "deadline": None}
    ]
    assert await ada.get("/api/players/me/turns", after=match) == []
    await ada.move(match)
    assert [len(await player.get("/api/players/me/turns")) for player in (ada, bo)] == [0, 1]
    await bo.move(match)
    assert (await ada.get("/api/players/me/turns"))[0]["since"] == 6
    await bo.post(f"{match}/resign")
    assert await ada.get("/api/players/me/turns") == []


async def test_a_repeated_idempotency_key_gives_the_first_reply(server):
    key = {"Idempotency-Key": "0b5c1f0e"}

    async def twice(caller, path, body):
        first, second = await asyncio.gather(*(caller.post(path, body, headers=key) for _ in range(2)))
        assert first == second
        return first

    await twice(server.spectator, "/api/players", {"name": "Ada"})
    assert len(server.rows("players")) == 1
    ada = await server.player()
    match = (await twice(ada, "/api/matches", RACE | {"private": True}))["id"]
    await twice(ada, f"{match}/join", {})
    await twice(ada, f"{match}/resign", {})
    assert await ada.post(f"{match}/join", headers=key) == {"seat": 0}
    assert [event["type"] for event in await ada.events(match)] == ["match.created", "seat.joined", "seat.left"]
    for path, body in [("/api/players", {"name": "Bo"}), ("/api/matches", RACE), (f"{match}/join", {"entropy": "x"})]:
        assert (await ada.call("POST", path, json=body, headers=key)).json()["code"] == "id_reused"
    assert (await (await server.player()).post("/api/matches", RACE, headers=key))["id"] != match


async def test_a_bot_plays_on_for_a_player_who_resigns(server):
    match, (ada, bo, cy) = await server.match(humans=3)
    assert (await ada.post(f"{match}/resign"))["status"] == "running"

    async def only_people_are_awaited():
        return (await bo.get(match))["waiting_for"] == [1, 2]

    await eventually(only_people_are_awaited)
    assert (await cy.get(match))["players"][0] == {"name": "Player 0", "bot": "greedy", "resigned": True}
    assert await ada.get("/api/players/me/turns") == []
    assert await ada.get(match) == await server.spectator.get(match)


async def test_a_repeated_request_that_changed_nothing_changes_nothing_later_either(server):
    match, (ada, _) = await server.match()
    await ada.post(f"{match}/abort")
    first = await ada.post(f"{match}/abort", headers={"Idempotency-Key": "k"})
    await ada.move(match)
    assert await ada.post(f"{match}/abort", headers={"Idempotency-Key": "k"}) == first
    assert (await ada.get(match))["abort"] == []


async def test_the_quickest_game_is_listed_first_whatever_its_name(server):
    minutes = [game["minutes"] for game in await server.spectator.get("/api/games")]
    stated = sorted(filter(None, minutes))
    assert len(stated) > 2
    assert minutes == stated + [None] * (len(minutes) - len(stated))
