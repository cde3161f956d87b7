"""Messages for testing a bus."""

import random

from starledger.infra.bus import AboutMatch, News, Request


class Echo(Request[dict[str, str]], frozen=True):
    SUBJECT = "test.echo"
    text: str


class EchoAbout(AboutMatch, Request[dict[str, str]], frozen=True):
    SUBJECT = "test.echo_about"
    text: str


class Kept(News, frozen=True):
    SUBJECT = "test.kept"
    DURABLE = True
    text: str


class Fleeting(News, frozen=True):
    SUBJECT = "test.fleeting"
    text: str


def collector():
    """A handler, and a check for `eventually` that gives what it has had once that is enough."""
    received = []

    async def handle(news):
        received.append(news)

    async def got(count=1):
        return received if len(received) >= count else None

    return handle, got


def text_of_length(length, seed=0):
    """No stretch of it is like another, so that a part in the wrong place shows."""
    return random.Random(seed).randbytes(length // 2 + 1).hex()[:length]


async def echo_text(request):
    return {"text": request.text}
