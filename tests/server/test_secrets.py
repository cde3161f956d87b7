"""No route is a side door: two servers that differ only in what a viewer may not know send that viewer the same."""

import json
from contextlib import nullcontext

import pytest

from starledger.infra.store.matches import MatchStore
from tests.support.api import command_for, receive_until
from tests.support.matches import Sample
from tests.support.servers import running
from tests.support.twins import twin_of


def others_have_chosen_in_secret(sample):
    return (
        sample.match.version > 40
        and sample.position.stage in ("develop", "settle")
        and sample.view(None)["waiting_for"] == [1]
        and sample.position.screened
    )


async def everything_sent(caller, sample):
    match, version = str(sample.match.id), sample.match.version
    sent = [await caller.get(match, at=at) for at in range(1, version + 1)] + await caller.events(match)
    async with caller.live(match) as socket:
        sent += [message for message in await receive_until(socket, version) if message["type"] != "turn"]
    prompts = [event.prompt for event in sample.events[-4:]] + list(sample.prompts)
    bodies = [{"id": "x", "prompt": prompt, "picks": picks} for prompt in prompts for picks in (["nonsense"], [])]
    requests = [(route, body) for body in bodies for route in ("commands", "preview")]
    for prompt in (await caller.get(match))["prompts"]:
        legal = command_for(prompt) | {"id": "x"}
        requests += [("preview", legal), ("preview", legal | {"then": [{"picks": ["gem-world"]}]})]
        requests += [("commands", legal | {"then": [{"picks": ["gem-world"]}]})]
    for route, body in requests:
        sent.append((await caller.call("POST", f"{match}/{route}", json=body)).json())
    return json.dumps(sent)


@pytest.mark.parametrize("viewer", [1, None], ids=["seat", "spectator"])
async def test_views_history_stream_previews_and_errors_tell_nothing_hidden(tmp_path, viewer):
    async with running(tmp_path / "one") as one, running(tmp_path / "other") as other:
        players = {server: [await server.player() for _ in range(3)] for server in (one, other)}
        original = Sample("race", 3, 4, [player.id for player in players[one]]).play_until(others_have_chosen_in_secret)
        twin = twin_of(original, viewer, [player.id for player in players[other]])
        sent, hands = [], []
        for server, sample in ((one, original), (other, twin)):
            await MatchStore(server.database).append(sample.match, sample.events)
            with twin.rigging if sample is twin else nullcontext():
                caller = server.spectator if viewer is None else players[server][viewer]
                sent.append(await everything_sent(caller, sample))
            hands.append((await players[server][0].get(str(sample.match.id)))["table"]["zones"]["hand:0"]["pieces"])
            assert len((await players[server][1].get(str(sample.match.id)))["prompts"]) == 1

    assert hands[0] != hands[1]
    assert original.position.zones["deck"] != twin.position.zones["deck"]
    assert sent[0] == sent[1]
    assert original.match.created.seed not in sent[0]
