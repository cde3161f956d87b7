"""Links that prove who their holder is. Opening one changes nothing, since mail scanners open them too."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Request, Response

from starledger.services import messages
from starledger.services.gateway.callers import BY_ADDRESS, Anyone, TheBus, id_of
from starledger.services.gateway.pages.rendering import page, see
from starledger.services.gateway.pages.visitors import browser_token, remember

router = APIRouter()
# One-click unsubscribing is posted from wherever the mail is read, and needs no cookie.
for_mail_programs = APIRouter(dependencies=BY_ADDRESS)

Secret = Annotated[str, Path(max_length=200)]


async def _sign_in(request: Request, bus: TheBus, caller: Anyone, player: str, then: str) -> Response:
    token = None if id_of(caller) == player else await browser_token(request, bus, player)
    return remember(request, see(then), token)


@router.get("/sign-in/{code}")
async def offer_sign_in(request: Request, bus: TheBus, _: Anyone, code: Secret) -> Response:
    player = await bus.request(messages.SignIn(code=code, spend=False))
    return page(request, "link.html", purpose="sign_in", player=player, done=False)


@router.post("/sign-in/{code}")
async def sign_in(request: Request, bus: TheBus, caller: Anyone, code: Secret) -> Response:
    player = await bus.request(messages.SignIn(code=code, spend=True))
    return await _sign_in(request, bus, caller, player.id, "/")


@router.post("/mail/seat/{seal}")
async def take_seat(request: Request, bus: TheBus, caller: Anyone, seal: Secret) -> Response:
    target = await bus.request(messages.FollowLink(purpose="seat", seal=seal, act=True))
    return await _sign_in(request, bus, caller, target["player"], f"/matches/{target['match']}")


@router.get("/mail/{purpose}/{seal}")
async def open_link(
    request: Request, bus: TheBus, caller: Anyone, purpose: Literal["confirm", "unsubscribe", "seat"], seal: Secret
) -> Response:
    target = await bus.request(messages.FollowLink(purpose=purpose, seal=seal, act=False))
    if purpose == "seat" and id_of(caller) == target["player"]:
        return see(f"/matches/{target['match']}")
    player = await bus.request(messages.ReadPlayer(player=target["player"]))
    return page(request, "link.html", purpose=purpose, player=player, done=False)


@for_mail_programs.post("/mail/{purpose}/{seal}")
async def follow_link(
    request: Request, bus: TheBus, purpose: Literal["confirm", "unsubscribe"], seal: Secret
) -> Response:
    target = await bus.request(messages.FollowLink(purpose=purpose, seal=seal, act=True))
    player = await bus.request(messages.ReadPlayer(player=target["player"]))
    return page(request, "link.html", purpose=purpose, player=player, done=True)
