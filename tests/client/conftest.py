import asyncio

import pytest

from starledger.client import Client
from tests.support.meddler import Meddler


@pytest.fixture
async def meddler(server):
    async with Meddler(server) as meddler:
        yield meddler


@pytest.fixture
async def client(meddler):
    with Client(meddler.address, patience=20) as client:
        await asyncio.to_thread(client.register, "Ada")
        yield client
