"""Who a browser is. There is no sign-up: the first name that a visitor gives makes their account."""

from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import Depends, Request, Response

from starledger.infra.bus import Bus
from starledger.services import messages
from starledger.services.gateway import bodies
from starledger.services.gateway.callers import COOKIE, Anyone, TheBus
from starledger.services.gateway.pages.forms import Form

# The longest that browsers allow. Each visit to the lobby renews it.
COOKIE_SECONDS = 400 * 24 * 3600
GUEST = "Guest"

_BROWSERS = {"Firefox/": "Firefox", "Edg/": "Edge", "Chrome/": "Chrome", "Safari/": "Safari"}
_SYSTEMS = ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")

AnyResponse = TypeVar("AnyResponse", bound=Response)


def remember(request: Request, response: AnyResponse, token: str | None) -> AnyResponse:
    if token:
        secure = request.url.scheme == "https"
        response.set_cookie(COOKIE, token, COOKIE_SECONDS, secure=secure, httponly=True, samesite="lax")
    return response


def _device(request: Request) -> str:
    """So that a player can tell their browsers apart."""
    agent = request.headers.get("user-agent", "")
    browser = next((name for mark, name in _BROWSERS.items() if mark in agent), "A browser")
    return browser + next((f" on {system}" for system in _SYSTEMS if system in agent), "")


async def browser_token(request: Request, bus: Bus, player: str) -> str:
    return (await bus.request(messages.IssueToken(player=player, kind="browser", label=_device(request))))["token"]


@dataclass
class Visitor:
    """Registered only when the rest of their form is in order."""

    request: Request
    bus: Bus
    caller: messages.Caller | None
    _token: str | None = None

    def check_name(self, form: Form) -> str:
        with form.checking():
            return bodies.Naming(name=form.text("name") or GUEST).name
        return GUEST

    async def player(self, name: str) -> messages.Caller:
        if self.caller is None:
            self._token = (
                await self.bus.request(messages.Register(name=name, kind="browser", label=_device(self.request)))
            )["token"]
            self.caller = self.request.state.caller = await self.bus.request(messages.Identify(token=self._token))
        return self.caller

    def send(self, response: AnyResponse) -> AnyResponse:
        return remember(self.request, response, self._token)


async def _visitor(request: Request, bus: TheBus, caller: Anyone) -> Visitor:
    return Visitor(request, bus, caller)


TheVisitor = Annotated[Visitor, Depends(_visitor)]
