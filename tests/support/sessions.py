"""People who play a match over HTTP, at random."""

import json
from uuid import uuid4

from tests.audit.second_verifier import first_bad_event
from tests.support.exports import report_on
from tests.support.matches import GAMES


async def post_as_typed(caller, path, body):
    """Also what is not strictly JSON, as Python's own encoder writes it: NaN, and half a surrogate pair."""
    return await caller.call("POST", path, content=json.dumps(body))


async def play_some(players, match, moves, luck):
    """Stops early if the match ends. Returns the receipts."""
    receipts = []
    view = await players[0].get(match)
    while view["status"] == "running" and len(receipts) < moves:
        player = players[luck.choice(view["waiting_for"])]
        prompt = next(prompt for prompt in (await player.get(match))["prompts"] if prompt["blocking"])
        command = {"id": uuid4().hex, "prompt": prompt["id"], **_any_answer(prompt, luck)}
        receipts.append((await player.post(f"{match}/commands", command))["receipt"])
        view = await player.get(match)
    return receipts


async def take_back_a_move(players, match):
    """The last move of the first player who has one, with the consent of the others."""
    for player in players:
        response = await player.call("POST", f"{match}/undo", json={})
        assert response.status_code < 500, response.text
        if response.status_code == 200:
            undo = response.json()
            for other in players:
                if other is not player and undo["status"] == "pending":
                    undo = await other.post(f"{match}/undo/vote", {"request": undo["request"], "agree": True})
            return


async def resign_and_export(players, match):
    for player in players:
        if (await player.get(match))["status"] == "running":
            await player.post(f"{match}/resign")
    response = await players[0].call("GET", f"{match}/export")
    assert response.status_code == 200, response.text
    return response.text


async def fork_at(players, match, version):
    fork = (await players[0].post(f"{match}/fork", {"at": version}))["id"]
    for player in players:
        await player.post(f"{fork}/join")
    return fork


def assert_verifies(export, receipts=(), games=GAMES):
    """By the product, and by the verifier that is written from the manual."""
    report = report_on(export, games, receipts=receipts)
    assert (report["failure"], report["legality"], report["receipts"]) == (None, "ok", len(receipts))
    assert first_bad_event(export) is None


def _any_answer(prompt, luck):
    amount = luck.randint(prompt["min"], prompt["max"])
    if prompt["input"] == "pick":
        return {"picks": luck.sample([option["id"] for option in prompt["options"]], amount)}
    return {"value": amount if prompt["input"] == "number" else "ä" * amount}
