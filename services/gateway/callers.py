"""What the routes depend on: the bus, and who is calling."""

from typing import Annotated

from fastapi import Depends, Header, Query
from fastapi.openapi.models import HTTPBearer
from fastapi.security.base import SecurityBase
from fastapi.security.utils import get_authorization_scheme_param
from starlette.requests import HTTPConnection

from starledger.domain.refusal import Code, Refusal
from starledger.infra.bus import Bus
from starledger.services.messages import Identify, Player


async def _bus(connection: HTTPConnection) -> Bus:
    bus: Bus = connection.app.state.bus
    return bus


TheBus = Annotated[Bus, Depends(_bus)]


def charge(connection: HTTPConnection, *, by_address: bool = False) -> None:
    """By token, so that a caller past the limit costs no look-up."""
    address = connection.client.host if connection.client else ""
    token = None if by_address else get_authorization_scheme_param(connection.headers.get("authorization"))[1]
    connection.app.state.rate_limit.charge(f"token {token}" if token else address)


async def _charge_address(connection: HTTPConnection) -> None:
    charge(connection, by_address=True)


# For the routes that do not look at a token.
BY_ADDRESS = [Depends(_charge_address)]


class _Bearer(SecurityBase):
    """FastAPI's own scheme does not work on a WebSocket, and would take a mistyped header for a spectator."""

    model = HTTPBearer()
    scheme_name = "token"

    async def __call__(self, connection: HTTPConnection, bus: TheBus) -> Player | None:
        charge(connection)
        if "authorization" not in connection.headers:
            return None
        scheme, token = get_authorization_scheme_param(connection.headers["authorization"])
        if scheme.lower() != "bearer":
            raise Refusal(Code.BAD_TOKEN, "The Authorization header must read: Bearer TOKEN.")
        try:
            return await bus.request(Identify(token=token))
        except Refusal as refusal:
            if refusal.code == Code.BAD_TOKEN:
                charge(connection, by_address=True)
            raise


Anyone = Annotated[Player | None, Depends(_Bearer())]


def require(player: Player | None) -> Player:
    if player is None:
        raise Refusal(Code.NO_TOKEN, "This needs the header Authorization: Bearer TOKEN. POST /api/players gives one.")
    return player


async def _signed_in(player: Anyone) -> Player:
    return require(player)


def id_of(player: Player | None) -> str | None:
    return player.id if player else None


SignedIn = Annotated[Player, Depends(_signed_in)]
Invitation = Annotated[str | None, Query(max_length=128, description="Lets a stranger see a private match.")]
Key = Annotated[str | None, Header(alias="Idempotency-Key", min_length=1, max_length=128)]
