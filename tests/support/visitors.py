"""Browsers without scripts."""

import asyncio
import re
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

import httpx
import lxml.html
from websockets.asyncio.client import connect


@dataclass
class FilledForm:
    action: str
    fields: dict


def form_in(page, button, **typed):
    """What pressing the first button with this text sends."""
    document = lxml.html.fromstring(page.text)
    pressed = next(each for each in document.iter("button") if each.text_content().strip() == button)
    form = next(pressed.iterancestors("form"))
    own = {pressed.get("name"): pressed.get("value")} if pressed.get("name") else {}
    return FilledForm(str(page.url.join(form.get("action", ""))), dict(form.form_values()) | own | typed)


class Visitor:
    def __init__(self, server):
        self.server = server
        headers = {"Accept": "text/html", "Origin": server.address}
        self.http = httpx.AsyncClient(base_url=server.address, headers=headers, follow_redirects=True, verify=False)

    async def get(self, path, **params):
        return await self.http.get(path, params=params or None)

    async def post(self, path, **fields):
        return await self.http.post(path, data=fields)

    async def form(self, path, button, **typed):
        return form_in(await self.get(path), button, **typed)

    async def send(self, form):
        return await self.http.post(form.action, data=form.fields)

    async def press(self, path, button, **typed):
        return await self.send(await self.form(path, button, **typed))

    async def send_twice(self, form):
        """Both leave with the cookies that the browser has now. Gives a browser for each response, and the pages."""
        twins = [self.twin(), self.twin()]
        return twins, await asyncio.gather(*(twin.send(form) for twin in twins))

    def twin(self):
        twin = self.another()
        twin.http.cookies.update(self.http.cookies)
        return twin

    async def player(self):
        """The id of the account that it is signed in to, or None."""
        return (await self.get("/api/players/me")).json().get("id")

    async def seat_in(self, match):
        return (await self.get(f"/api/matches/{match}")).json().get("seat")

    def live(self, match):
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.http.cookies.jar)
        url = f"ws{self.server.address[4:]}/api/matches/{match}/live"
        return connect(url, origin=self.server.address, additional_headers={"Cookie": cookies})

    async def sign_in_as(self, caller):
        link = (await caller.post("/api/players/me/sign-in-link"))["link"]
        await self.press(link, "Sign in on this device")
        return self

    async def create(self, **fields):
        """Through the whole form, and into a seat."""
        form = {"game": "race", "seats": 2, "bots": 0, "sit": "on", "clock": "none", **fields}
        seating = await self.post("/new", **form)
        assert seating.status_code == 200, seating.text
        match = re.search(r'data-join="([^"]+)"', seating.text)[1]
        await self.post(f"/matches/{match}/join")
        return match


@asynccontextmanager
async def visitors(server):
    """Gives a function that opens a new browser; with a caller, one that holds their token."""
    async with AsyncExitStack() as clients:

        def visit(caller=None):
            visitor = Visitor(server)
            visitor.another = visit
            clients.push_async_callback(visitor.http.aclose)
            if caller:
                visitor.http.cookies["starledger"] = caller.token
            return visitor

        yield visit
