"""What the services may expect of a bus."""

import asyncio
import math
from uuid import uuid4

import pytest

from starledger.domain.refusal import Code, Refusal
from starledger.infra.shards import SHARDS
from tests.support.api import eventually
from tests.support.messages import Echo, EchoAbout, Fleeting, Kept, collector


async def echo(request):
    if request.text == "no":
        raise Refusal(Code.NO_SEAT, "Nein, 千夏.")
    return {"text": request.text}


async def test_a_request_gets_its_reply_or_its_refusal(bus):
    await bus.serve(Echo, echo)
    await bus.serve(EchoAbout, echo)
    await bus.take_shards(lambda shard: None)
    assert len(bus.shards()) == SHARDS
    assert await bus.request(Echo(text="é")) == await bus.request(EchoAbout(match=uuid4(), text="é")) == {"text": "é"}
    with pytest.raises(Refusal, match="Nein, 千夏") as caught:
        await bus.request(Echo(text="no"))
    assert caught.value.code == Code.NO_SEAT


async def test_a_request_that_nobody_serves_is_unavailable(bus):
    await bus.serve(Echo, echo)
    await bus.drain()
    with pytest.raises(Refusal, match=r"No service answers test\.echo") as caught:
        await bus.request(Echo(text=""))
    assert caught.value.code == Code.UNAVAILABLE


async def test_requests_run_side_by_side_up_to_the_queue_depth(bus):
    release = asyncio.Event()

    async def slow(request):
        await release.wait()
        return await echo(request)

    await bus.serve(Echo, slow)
    assert bus.seconds_since_overload() == math.inf
    waiting = [asyncio.create_task(bus.request(Echo(text=str(number)))) for number in range(6)]
    (refused,), _ = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
    assert "busy with 5 requests" in refused.exception().detail
    assert 0 <= bus.seconds_since_overload() < math.inf
    release.set()
    assert len(await asyncio.gather(*(task for task in waiting if task is not refused))) == 5


@pytest.mark.parametrize("kind", [Kept, Fleeting])
async def test_news_goes_to_every_group(bus, kind):
    (one, one_got), (other, other_got) = collector(), collector()
    await bus.consume(kind, one, "one")
    await bus.consume(kind, other, "other")
    news = kind(match=uuid4(), text="news")
    await bus.publish(news)
    assert await eventually(one_got) == await eventually(other_got) == [news]


async def test_a_listener_hears_its_own_match_until_it_stops(bus):
    match, (early, early_got), (late, late_got) = uuid4(), collector(), collector()
    stop = await bus.listen(Fleeting, early, match)
    await bus.listen(Fleeting, late, match)
    await bus.publish(Fleeting(match=uuid4(), text="elsewhere"))
    await bus.publish(Fleeting(match=match, text="first"))
    await eventually(early_got)
    await stop()
    await bus.publish(Fleeting(match=match, text="second"))
    await eventually(lambda: late_got(2))
    assert [news.text for news in await early_got()] == ["first"]
