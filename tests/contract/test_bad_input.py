"""Bad input gets a message that names the cause, and the log is unchanged."""

import json
from uuid import uuid4

import pytest
from websockets.exceptions import ConnectionClosedError

from tests.support.api import Caller, receive

RACE = {"game": "race", "seats": 2}
ODD_OPTION = b'{"game": "race", "seats": 2, "options": {"undo": %s}}'


async def assert_refused(caller, path, body, status, code, cause, method="POST"):
    server = caller.server
    before = server.rows(), server.rows("players")
    reply = await caller.call(method, path, **{"json" if isinstance(body, dict | list) else "content": body})
    assert (reply.status_code, reply.json()["code"]) == (status, code), reply.text
    assert reply.headers["content-type"] == "application/problem+json"
    assert cause in reply.json()["detail"]
    assert (server.rows(), server.rows("players")) == before


async def test_a_bad_match_order(server):
    ada = await server.player()
    for body, code, cause in [
        (RACE | {"game": "chess"}, "unknown_game", "no game 'chess'. The games are: race"),
        (RACE | {"seats": 5}, "bad_option", "2 to 4 seats, not 5"),
        (RACE | {"seats": 10**30}, "bad_option", "2 to 4 seats"),
        (RACE | {"bots": 3}, "bad_option", "0 to 2 bots, not 3"),
        (RACE | {"bot": "clever"}, "bad_option", "no bot 'clever'. Its bots are: greedy, random"),
        (RACE | {"options": {"goals": True}}, "bad_option", "no option 'goals'. Its options are:"),
        (RACE | {"options": {"max_rounds": 0}}, "bad_option", "max_rounds: Input should be greater than"),
        (RACE | {"options": {"advanced": "yes"}}, "bad_option", "advanced: Input should be a valid boolean"),
        (RACE | {"seats": 3, "options": {"advanced": True}}, "bad_option", "exactly 2 seats"),
        (RACE | {"turn_seconds": 4}, "bad_request", "turn_seconds: Input should be greater than or equal to 5"),
        (RACE | {"daily_at": "20:00"}, "bad_request", "needs both its hour, daily_at, and its zone"),
        (RACE | {"daily_at": "20:00", "zone": "Berlin"}, "bad_request", "did you mean Europe/Berlin?"),
        (RACE | {"bank_seconds": 60}, "bad_request", "need a clock"),
        (RACE | {"privat": True}, "bad_request", "privat: Extra inputs"),
        (ODD_OPTION % (b"[" * 300 + b"]" * 300), "bad_request", "options: they are nested too deeply"),
        (ODD_OPTION % rb'"\ud800"', "bad_request", "not valid Unicode"),
        ({"game": "race"}, "bad_request", "seats: Field required"),
        ([], "bad_request", "body: Input should be"),
        (b"", "bad_request", "body: Field required"),
    ]:
        await assert_refused(ada, "/api/matches", body, 422, code, cause)


async def test_a_bad_player(server):
    for body, cause in [
        ({"name": " "}, "1 to 40 characters"),
        ({"name": "\u200b"}, "visible"),
        ({"name": "x" * 41}, "1 to 40 characters"),
        ({"name": "Ada\nBo wins"}, "U+000A"),
        ({"name": "\x1b[2J"}, "U+001B"),
        ({"name": "Ada\u202e"}, "U+202E"),
        (rb'{"name": "\ud800"}', "name"),
        (rb'{"name": "Ada", "\ud800": 1}', "body"),
        ({"name": "Ada", "email": "ada"}, "email: value is not a valid email address"),
    ]:
        await assert_refused(server.spectator, "/api/players", body, 422, "bad_request", cause)


async def test_a_body_that_is_no_json_or_too_large(server):
    async def endless_name():
        for _ in range(65):
            yield b" " * 1024

    for body, status, code, cause in [
        (b'{"name": "Ada"', 400, "malformed_json", "delimiter at character 15"),
        (b"name=Ada", 400, "malformed_json", "not valid JSON"),
        ('{"name": "Zoë"}'.encode("latin-1"), 400, "malformed_json", "not UTF-8"),
        (b"[" * 30_000, 400, "malformed_json", "deeply nested"),
        (b'{"name": "Ada"}'.ljust(64 * 1024 + 1), 413, "too_large", "64 KiB"),
        (endless_name(), 413, "too_large", "64 KiB"),
    ]:
        await assert_refused(server.spectator, "/api/players", body, status, code, cause)


@pytest.mark.parametrize(
    "body",
    [
        '{\r\n"name": "Zoë"}\r\n'.encode("utf-8-sig"),
        '{"name": "Zoë"}'.encode("utf-16"),
        '{"name": "Zoë"}'.encode().ljust(65536),
    ],
    ids=["notepad", "powershell", "at-the-limit"],
)
async def test_json_as_people_save_and_send_it(server, body):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    reply = await server.spectator.call("POST", "/api/players", content=body, headers=form)
    assert (await Caller(server, reply.json()["token"]).get("/api/players/me"))["name"] == "Zoë"


@pytest.mark.parametrize("route", ["commands", "preview"])
async def test_a_bad_command(server, route):
    match, (ada, bo) = await server.match()
    good, path = await ada.next_command(match), f"{match}/{route}"
    first = good["picks"][0]
    for caller, change, status, code, cause in [
        (
            ada,
            {"picks": [first, "death-star"]},
            422,
            "bad_answer",
            f"'death-star' is not an option. The options are: {first}",
        ),
        (ada, {"picks": [first]}, 422, "bad_answer", "Pick exactly 2, not 1"),
        (ada, {"picks": [first, first]}, 422, "bad_answer", "only once"),
        (ada, {"picks": None, "value": 10**30}, 422, "bad_answer", "takes picks"),
        (ada, {"picks": [0, 1]}, 422, "bad_request", "picks.0: Input should be a valid string"),
        (ada, {"value": 2}, 422, "bad_request", "either picks or a value"),
        (ada, {"then": [{"picks": ["develop"]}]}, 422, "bad_answer", "No prompt of yours follows"),
        (ada, {"prompt": "1-0.1"}, 409, "prompt_closed", f"Open for you: {good['prompt']}"),
        (bo, {}, 403, "not_your_prompt", "seat 0's, and you have seat 1"),
        (await server.player(), {}, 403, "no_seat", "no seat"),
        (server.spectator, {}, 401, "no_token", "Authorization: Bearer"),
        (Caller(server, "stale"), {}, 401, "bad_token", "no such token"),
    ]:
        await assert_refused(caller, path, good | change, status, code, cause)
    assert (await ada.post(f"{match}/commands", good))["version"] == 5


async def test_a_match_that_is_not_running(server):
    ada = await server.player()
    match = (await ada.post("/api/matches", RACE))["id"]
    command = {"id": "1", "prompt": "1", "picks": []}
    await assert_refused(ada, f"{match}/join", {"commitment": "00"}, 409, "wrong_commitment", "is committed to")
    await ada.post(f"{match}/join")
    await assert_refused(ada, f"{match}/commands", command, 409, "not_started", "when its seats are full")
    await ada.post(f"{match}/abort")
    await assert_refused(ada, f"{match}/commands", command, 409, "match_ended", "aborted")


async def test_a_bad_address(server):
    match, (ada, _) = await server.match()
    for path, status, code, cause in [
        (str(uuid4()), 404, "unknown_match", "There is no match"),
        ("yesterday", 404, "unknown_match", "a match id is a UUID"),
        (f"{match}?at=99", 404, "unknown_version", "versions 1 to 4, not 99"),
        (f"{match}/events?after=-1", 422, "bad_request", "query.after"),
        ("/api/games/chess/components", 422, "unknown_game", "'chess'"),
        ("/api/nothing", 404, "not_found", "/openapi.json"),
        (f"{match}/join", 405, "wrong_method", "GET"),
    ]:
        await assert_refused(ada, path, None, status, code, cause, method="GET")
    assert (await ada.call("GET", match, headers={"Authorization": ada.token})).json()["code"] == "bad_token"


async def test_a_bad_frame_is_refused_and_the_connection_stays(server):
    match, (ada, _) = await server.match()
    good, rows = await ada.next_command(match), server.rows()
    async with ada.live(match) as socket, server.spectator.live(match) as watcher:
        for connection, frame, command_id, code in [
            (socket, "{", None, "malformed_json"),
            (socket, b"\xff", None, "malformed_json"),
            (socket, '{"id": "7"}', "7", "bad_request"),
            (socket, json.dumps(good | {"picks": []}), good["id"], "bad_answer"),
            (watcher, json.dumps(good), good["id"], "no_token"),
        ]:
            await connection.send(frame)
            refusal = await receive(connection, "refused")
            assert (refusal["id"], refusal["problem"]["code"]) == (command_id, code)
        await socket.send(json.dumps(good).ljust(64 * 1024 + 1))
        with pytest.raises(ConnectionClosedError, match="1009"):
            await receive(socket, "accepted")
    assert server.rows() == rows
