"""The real process, killed with SIGKILL."""

import asyncio

import httpx

from tests.support.api import command_for, eventually


def restart(process):
    process.kill()
    process.start()


async def explore_until_the_discards_are_reshuffled(match, players):
    """Four seats who always explore +5 use up the deck in the fourth round."""
    while not any("shuffled" in line for line in (await players[0].events(match))[-1]["log"]):
        seat = (await players[0].get(match))["waiting_for"][0]
        await players[seat].move(match)


async def test_after_a_kill_halfway_through_a_phase_both_choices_stand_and_two_seats_are_still_awaited(process):
    match, players = await process.match(humans=4)
    await explore_until_the_discards_are_reshuffled(match, players)
    commands = {seat: await players[seat].next_command(match) for seat in (0, 2)}
    receipts = {seat: await players[seat].post(f"{match}/commands", command) for seat, command in commands.items()}
    callers = [*players, process.spectator]
    before = [(await caller.get(match), await caller.events(match)) for caller in callers]

    restart(process)

    assert [(await caller.get(match), await caller.events(match)) for caller in callers] == before
    assert (before[0][0]["table"]["stage"], before[0][0]["waiting_for"]) == ("explore", [1, 3])
    assert {seat: await players[seat].post(f"{match}/commands", c) for seat, c in commands.items()} == receipts

    async def turns_are_listed():
        return [len(await player.get("/api/players/me/turns")) for player in players] == [0, 1, 0, 1]

    await eventually(turns_are_listed)
    await players[1].move(match)
    await players[3].move(match)
    view = await players[0].get(match)
    assert view["table"]["stage"] != "explore"
    assert commands[0]["picks"][0].partition(".")[0] in view["table"]["zones"]["hand:0"]["pieces"]


async def test_every_acknowledged_command_survives_kills_under_load(process):
    matches = [await process.match(humans=2, bots=1) for _ in range(4)]
    acknowledged = {}

    async def play(player, match):
        try:
            while True:
                for prompt in (await player.get(match))["prompts"]:
                    command = command_for(prompt)
                    acknowledged[player, match, command["id"]] = (await player.post(f"{match}/commands", command))[
                        "version"
                    ]
        except httpx.TransportError:
            pass

    for target in (30, 60, 90):
        playing = asyncio.gather(*(play(player, match) for match, players in matches for player in players))

        async def enough(target=target):
            return len(acknowledged) >= target

        await eventually(enough)
        process.kill()
        await playing
        process.start()

    logs = {(player, match): await player.events(match) for match, players in matches for player in players}
    for (player, match, command_id), version in acknowledged.items():
        assert [e["version"] for e in logs[player, match] if e.get("command") == command_id] == [version]


async def test_bots_play_on_after_a_kill(process):
    ada = await process.player()
    match = (await ada.post("/api/matches", {"game": "race", "seats": 4, "bots": 4, "bot": "random"}))["id"]
    process.kill()
    assert b'"ended"' not in b"".join(row[3] for row in process.rows())
    process.start()

    async def finished():
        return await ada.get("/api/matches", status="finished")

    assert (await eventually(finished))[0]["id"] == match
