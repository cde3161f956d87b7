"""The WebSocket of a match: events out, commands in."""

import asyncio
import time
from contextlib import suppress
from typing import Annotated, Any
from uuid import UUID

import orjson
from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect, status
from pydantic import ValidationError

from starledger.domain.refusal import Code, Refusal
from starledger.infra.bus import Bus
from starledger.services.gateway.bodies import Command
from starledger.services.gateway.callers import Anyone, Invitation, TheBus, charge, id_of, require, token_of
from starledger.services.gateway.feed import Feed
from starledger.services.gateway.feeds import Feeds
from starledger.services.gateway.limits import Limits
from starledger.services.gateway.problems import invalid, problem
from starledger.services.messages import Caller, Identify, ListTurns, Player, ReadView, Submit, ToMatch, YourTurn

router = APIRouter()


@router.websocket("/api/matches/{match}/live")
async def live(
    socket: WebSocket,
    bus: TheBus,
    player: Anyone,
    match: UUID,
    after: Annotated[int, Query(ge=0)] = 0,
    invitation: Invitation = None,
) -> None:
    caller = ToMatch(match=match, player=id_of(player), invitation=invitation)
    view = await bus.request(ReadView(**dict(caller)))
    if after > view["version"]:
        raise Refusal(Code.UNKNOWN_VERSION, f"This match is at version {view['version']}, not past {after}.")

    # The view itself is not kept, since this frame lives as long as the connection.
    seated = view["seat"] is not None
    del view
    limits: Limits = socket.app.state.limits
    feeds: Feeds = socket.app.state.feeds

    token, trusted_until = token_of(socket) if player else None, time.monotonic() + limits.trust_seconds

    async def check_token() -> None:
        """Revoking must end a connection that is open, but a lobby that is away must not."""
        nonlocal trusted_until
        if token and time.monotonic() > trusted_until:
            trusted_until = time.monotonic() + limits.trust_seconds
            try:
                await bus.request(Identify(token=token))
            except Refusal as refusal:
                if refusal.code == Code.BAD_TOKEN:
                    await socket.close(status.WS_1008_POLICY_VIOLATION, "The token has been revoked.")
                    raise WebSocketDisconnect from None

    async def send(message: dict[str, Any]) -> None:
        await check_token()
        try:
            async with asyncio.timeout(limits.slow_reader_seconds):
                await socket.send_text(orjson.dumps(message).decode())
        except (RuntimeError, TimeoutError) as gone:
            raise WebSocketDisconnect from gone

    feed = Feed(bus, caller, after, send)

    async def stream() -> None:
        try:
            await feed.run()
        except Refusal as refusal:
            await send({"type": "refused", "id": None, "problem": problem(refusal)})
            async with asyncio.timeout(limits.slow_reader_seconds):
                await socket.close(status.WS_1013_TRY_AGAIN_LATER)
        raise WebSocketDisconnect

    async def take_commands() -> None:
        while (frame := await socket.receive())["type"] == "websocket.receive":
            await check_token()
            await send(await _carry_out(socket, bus, match, player, frame.get("text") or frame.get("bytes") or ""))
        raise WebSocketDisconnect

    async with feeds.attached(feed):
        await socket.accept()
        # Returning closes the connection, whichever side ends it.
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(stream())
                group.create_task(take_commands())
                if player and seated:
                    group.create_task(_offer_turn(bus, feed, player))
        except* (WebSocketDisconnect, TimeoutError):
            pass


async def _offer_turn(bus: Bus, feed: Feed, player: Player) -> None:
    """A turn that began before the connection did. Play goes on without it while that service is away."""
    with suppress(Refusal):
        for turn in await bus.request(ListTurns(player=player.id, only=feed.match)):
            feed.offer(YourTurn(match=feed.match, player=player.id, turn=turn))


async def _carry_out(
    socket: WebSocket, bus: Bus, match: UUID, player: Caller | None, frame: str | bytes
) -> dict[str, Any]:
    try:
        charge(socket)
        command = Command.model_validate_json(frame)
    except Refusal as refusal:
        return {"type": "refused", "id": _id_in(frame), "problem": problem(refusal)}
    except ValidationError as error:
        return {"type": "refused", "id": _id_in(frame), "problem": problem(invalid(error.errors()))}
    try:
        submit = Submit(
            match=match, player=require(player).id, key=command.id, prompt=command.prompt, answers=command.answers
        )
        return {"type": "accepted", "id": command.id, **await bus.request(submit)}
    except Refusal as refusal:
        return {"type": "refused", "id": command.id, "problem": problem(refusal)}


def _id_in(frame: str | bytes) -> str | None:
    """So that the sender of a faulty command can still tell which one was refused."""
    with suppress(orjson.JSONDecodeError):
        match orjson.loads(frame):
            case {"id": str(command_id)}:
                return command_id
    return None
