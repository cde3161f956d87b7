"""What the routes depend on: the bus, and who is calling."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import Depends, Header, Query
from fastapi.openapi.models import HTTPBearer
from fastapi.security.base import SecurityBase
from fastapi.security.utils import get_authorization_scheme_param
from starlette.requests import HTTPConnection

from starledger.domain.refusal import Code, Refusal
from starledger.infra.bus import Bus
from starledger.services.messages import Caller, Identify

COOKIE = "starledger"


async def _bus(connection: HTTPConnection) -> Bus:
    bus: Bus = connection.app.state.bus
    return bus


TheBus = Annotated[Bus, Depends(_bus)]


def token_of(connection: HTTPConnection) -> str | None:
    if "authorization" in connection.headers:
        return get_authorization_scheme_param(connection.headers["authorization"])[1]
    return connection.cookies.get(COOKIE)


def meter(connection: HTTPConnection, *, by_address: bool = False) -> Callable[[], None]:
    """By token, so that a caller past the limit costs no look-up."""
    address, token = connection.client.host if connection.client else "", None if by_address else token_of(connection)
    return partial(connection.app.state.rate_limit.charge, f"token {token}" if token else address)


def charge(connection: HTTPConnection, *, by_address: bool = False) -> None:
    meter(connection, by_address=by_address)()


async def _charge_address(connection: HTTPConnection) -> None:
    charge(connection, by_address=True)


# For the routes that do not look at a token.
BY_ADDRESS = [Depends(_charge_address)]


class _Bearer(SecurityBase):
    """FastAPI's own scheme does not work on a WebSocket, and would take a mistyped header for a spectator."""

    model = HTTPBearer()
    scheme_name = "token"

    async def __call__(self, connection: HTTPConnection, bus: TheBus) -> Caller | None:
        charge(connection)
        header, token = connection.headers.get("authorization"), token_of(connection)
        if header is not None and get_authorization_scheme_param(header)[0].lower() != "bearer":
            raise Refusal(Code.BAD_TOKEN, "The Authorization header must read: Bearer TOKEN.")
        try:
            connection.state.caller = None if token is None else await bus.request(Identify(token=token))
        except Refusal as refusal:
            if refusal.code != Code.BAD_TOKEN:
                raise
            charge(connection, by_address=True)
            # A browser that has been signed out is a visitor like any other.
            if header is not None:
                raise
            return None
        caller: Caller | None = connection.state.caller
        return caller


Anyone = Annotated[Caller | None, Depends(_Bearer())]


def require(player: Caller | None) -> Caller:
    if player is None:
        raise Refusal(Code.NO_TOKEN, "This needs the header Authorization: Bearer TOKEN. POST /api/players gives one.")
    return player


async def _signed_in(player: Anyone) -> Caller:
    return require(player)


async def _owner(player: Anyone) -> Caller:
    if (caller := require(player)).kind == "bot":
        raise Refusal(Code.NOT_ALLOWED, "A bot's token can play, but cannot see or change the account.")
    return caller


def id_of(player: Caller | None) -> str | None:
    return player.id if player else None


SignedIn = Annotated[Caller, Depends(_signed_in)]
Owner = Annotated[Caller, Depends(_owner)]
Invitation = Annotated[str | None, Query(max_length=128, description="Lets a stranger see a private match.")]
Key = Annotated[str | None, Header(alias="Idempotency-Key", min_length=1, max_length=128)]
