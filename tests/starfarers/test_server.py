"""Negotiation over the API."""

import asyncio
from collections import Counter

from starledger.domain.games.starfarers import GAME
from tests.starfarers.tables import asked, bargain, greedy_until, hand, stored
from tests.support.api import eventually
from tests.support.matches import Sample


def send(player, match, prompt, *picks):
    first, *then = ({"picks": [pick]} for pick in picks)
    return player.call(
        "POST", f"{match}/commands", json={"id": prompt["id"], "prompt": prompt["id"], **first, "then": then}
    )


async def offered(server, prepare=None):
    match, players = await stored(server, 1, bargain)
    give, get = bargain(greedy_until(Sample(GAME, 3, 1), bargain))
    if prepare:
        await prepare(match, players)
    response = await send(players[0], match, asked(await players[0].get(match), "act"), "offer", give, get, "all")
    assert response.status_code == 200, response.text
    return match, players, give, get


async def test_two_seats_accepting_one_offer_at_once_make_one_trade(server):
    match, (ada, *others), give, get = await offered(server)
    before = [await player.get(match) for player in (ada, *others)]
    assert before[0]["waiting_for"] == [0]
    yeses = [send(other, match, asked(view, "offer"), "accept") for other, view in zip(others, before[1:], strict=True)]
    assert [response.status_code for response in await asyncio.gather(*yeses)] == [200, 200]

    deals = [prompt for prompt in (await ada.get(match))["prompts"] if prompt["kind"] == "confirm"]
    responses = await asyncio.gather(*(send(ada, match, deal, "accept") for deal in deals))
    assert sorted(response.status_code for response in responses) == [200, 409]
    gains = [Counter(hand(await p.get(match))) - Counter(hand(v)) for p, v in zip((ada, *others), before, strict=True)]
    assert gains in ([{get: 1}, {give: 1}, {}], [{get: 1}, {}, {give: 1}])


async def test_a_standing_order_declines_at_once(server):
    match, (ada, *_), _, _ = await offered(
        server, lambda match, players: players[1].post(f"{match}/orders", {"orders": ["decline-trades"]})
    )

    async def replies():
        values = (await ada.get(match))["table"]["values"]
        return {key: value for key, value in values.items() if key.startswith("reply:") and value is not None}

    assert await eventually(replies) == {"reply:1": False}


async def test_bots_on_a_server_answer_an_offer(server):
    match, (ada,) = await server.match(1, 2, game="starfarers")

    async def own_offer():
        view = await ada.get(match)
        prompt = next((prompt for prompt in view["prompts"] if prompt["blocking"]), None)
        if prompt:
            ids = [option["id"] for option in prompt["options"]]
            picks = {"act": ["offer" if "offer" in ids else ids[0]], "give": ids[:1], "get": ids[:1]}
            if not view["table"]["values"].get(f"offer:{view['seat']}"):
                command = {
                    "id": prompt["id"],
                    "prompt": prompt["id"],
                    "picks": picks.get(prompt["kind"], ids[: prompt["min"]]),
                }
                await ada.post(f"{match}/commands", command)
        return view["table"]["values"].get(f"offer:{view['seat']}")

    offer = await eventually(own_offer)

    async def all_replied():
        values = (await ada.get(match))["table"]["values"]
        return all(values.get(f"reply:{seat}") is not None for seat in offer["to"])

    assert await eventually(all_replied)
