import re

import httpx
import pytest


class Visitor:
    """A browser without scripts."""

    def __init__(self, server):
        headers = {"Accept": "text/html", "Origin": server.address}
        self.http = httpx.AsyncClient(base_url=server.address, headers=headers, follow_redirects=True, verify=False)

    async def get(self, path, **params):
        return await self.http.get(path, params=params or None)

    async def post(self, path, **fields):
        return await self.http.post(path, data=fields)

    async def create(self, **fields):
        """Through the whole form, and into a seat."""
        form = {"game": "race", "seats": 2, "bots": 0, "sit": "on", "clock": "none", **fields}
        seating = await self.post("/new", **form)
        assert seating.status_code == 200, seating.text
        match = re.search(r'data-join="([^"]+)"', seating.text)[1]
        await self.post(f"/matches/{match}/join")
        return match


@pytest.fixture
async def visit(server):
    visitors = []

    def visit(caller=None):
        visitors.append(Visitor(server))
        if caller:
            visitors[-1].http.cookies["starledger"] = caller.token
        return visitors[-1]

    yield visit
    for visitor in visitors:
        await visitor.http.aclose()
