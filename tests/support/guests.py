"""Bots as a user would write them."""

import functools
import json
from asyncio import to_thread

from starledger._core import Chance
from starledger.domain.kernel.bots import random_answer
from tests.support.api import command_for


def first(view, prompt):
    command = command_for(prompt)
    return command.get("picks", command.get("value")) if prompt["blocking"] else None


def fickle(view, prompt):
    """Goes by the options alone, so it does not matter how far the other seats have got."""
    ids = [option["id"] for option in prompt["options"]]
    return random_answer(Chance(b"", ids).stream("", 0), prompt["input"], prompt["min"], prompt["max"], ids)


def threaded(test):
    """The client blocks, and the test's server needs the event loop."""

    @functools.wraps(test)
    async def run(**fixtures):
        await to_thread(test, **fixtures)

    return run


def dice_match(client, rounds=1, **fields):
    return client.create("dice", 2, bots=1, options={"max_rounds": rounds}, **fields)


def events_of(match, topic):
    lines = map(json.loads, match.export().splitlines())
    return [line for line in lines if line.get("topic") == topic and line["seat"] == 0]
