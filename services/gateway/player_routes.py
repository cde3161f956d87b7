"""The HTTP API for a player's own affairs."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Path, Request
from typing_extensions import TypedDict

from starledger.services import messages
from starledger.services.gateway import bodies
from starledger.services.gateway.callers import BY_ADDRESS, Key, Owner, SignedIn, TheBus

router = APIRouter(prefix="/api/players")


class SignInLink(TypedDict):
    link: str


@router.post("", dependencies=BY_ADDRESS)
async def register(bus: TheBus, body: bodies.NewPlayer, key: Key = None) -> messages.Credentials:
    credentials = await bus.request(messages.Register(name=body.name, key=key))
    if body.email:
        await bus.request(messages.SetContact(player=credentials["id"], changes={"email": body.email}))
    return credentials


@router.get("/me")
async def who_am_i(player: SignedIn) -> messages.Player:
    return player


@router.post("/me")
async def rename(bus: TheBus, player: Owner, body: bodies.Naming) -> messages.Player:
    """Matches keep the name with which they were joined."""
    return await bus.request(messages.Rename(player=player.id, name=body.name))


@router.get("/me/turns")
async def list_turns(bus: TheBus, player: SignedIn, after: UUID | None = None) -> list[messages.Turn]:
    """The matches that are waiting for the caller: up to 1,000, in order of their ids."""
    return await bus.request(messages.ListTurns(player=player.id, after=after))


@router.get("/me/contact")
async def read_contact(bus: TheBus, player: Owner) -> messages.Contact:
    return await bus.request(messages.ReadContact(player=player.id))


@router.post("/me/contact")
async def set_contact(bus: TheBus, player: Owner, body: bodies.Wishes) -> messages.Contact:
    """Changes the fields that are given."""
    return await bus.request(messages.SetContact(player=player.id, changes=body.model_dump(exclude_unset=True)))


@router.get("/me/tokens")
async def list_tokens(bus: TheBus, player: Owner) -> list[messages.TokenInfo]:
    return await bus.request(messages.ListTokens(player=player.id))


@router.post("/me/tokens")
async def issue_token(bus: TheBus, player: Owner, body: bodies.NewToken) -> messages.Credentials:
    """A token for a bot. It plays as the caller, but cannot change the account."""
    return await bus.request(messages.IssueToken(player=player.id, kind="bot", label=body.label))


@router.delete("/me/tokens/{token_id}", status_code=204)
async def revoke_token(bus: TheBus, player: Owner, token_id: Annotated[str, Path(pattern="^[0-9a-f]{16}$")]) -> None:
    await bus.request(messages.RevokeToken(player=player.id, token_id=token_id))


@router.post("/me/sign-in-link")
async def offer_sign_in(request: Request, bus: TheBus, player: Owner) -> SignInLink:
    """Signs one browser in as the caller, within 15 minutes."""
    return {"link": f"{request.base_url}sign-in/{await bus.request(messages.OfferSignIn(player=player.id))}"}
