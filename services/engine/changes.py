"""The requests that change a match."""

import secrets
from collections.abc import Callable

from starledger.domain.match import undo
from starledger.domain.match.fork import fork_setup
from starledger.domain.match.referee import Referee, Setup
from starledger.domain.match.seed import invitation_to
from starledger.infra.clock import now
from starledger.infra.games import Games, find_game
from starledger.infra.store.database import Conflict
from starledger.infra.store.matches import MatchStore
from starledger.services import messages
from starledger.services.engine.keeper import Keeper


class Changes:
    def __init__(self, keeper: Keeper, store: MatchStore, games: Games) -> None:
        self._keeper, self._store, self._games = keeper, store, games

    async def create(self, request: messages.CreateMatch) -> messages.NewMatch:
        game, setup = await self._setup(request.player, request.order)
        referee = Referee.create(find_game(self._games, game), request.match, secrets.token_bytes(32), setup, now)
        try:
            await self._keeper.commit(referee, request)
        except Conflict:
            # Only a repeated key gives a match id twice; this refuses it if the order differs.
            await self._keeper.earlier(request)
            referee = await self._keeper.as_it_was(referee, 1)
        created = referee.match.created
        invitation = invitation_to(referee.match) if created.private else None
        return {"id": str(request.match), "commitment": created.commitment, "invitation": invitation}

    async def join(self, request: messages.Join) -> messages.Joined:
        async def decide(referee: Referee) -> messages.Joined:
            entropy = secrets.token_hex(16) if request.entropy is None else request.entropy
            wishes = request.commitment, request.skip_forced, request.seat
            return {"seat": referee.join(request.player, request.name, entropy, *wishes)}

        return await self._keeper.change(request, decide)

    async def submit(self, request: messages.Submit) -> messages.Accepted:
        async def decide(referee: Referee) -> messages.Accepted:
            seat = referee.command(request.player, request.key, request.prompt, request.answers)
            return {
                "version": referee.match.version,
                "receipt": self._keeper.signer.receipt(referee.match, seat, request.key),
            }

        return await self._keeper.change(request, decide)

    async def resign(self, request: messages.Resign) -> messages.Standing:
        return await self._end(request, Referee.resign)

    async def abort(self, request: messages.Abort) -> messages.Standing:
        return await self._end(request, Referee.abort)

    async def undo(self, request: messages.Undo) -> messages.UndoStatus:
        async def decide(referee: Referee) -> messages.UndoStatus:
            match = referee.match
            asked = undo.request_undo(referee, await self._store.history(match), request.player, request.to)
            return {"status": "pending" if match.undo else "done", "request": asked, "version": match.version}

        return await self._keeper.change(request, decide)

    async def vote(self, request: messages.Vote) -> messages.UndoStatus:
        async def decide(referee: Referee) -> messages.UndoStatus:
            match = referee.match
            undo.vote(referee, await self._store.history(match), request.player, request.request, request.agree)
            return {
                "status": "pending" if match.undo else "done" if request.agree else "refused",
                "request": request.request,
                "version": match.version,
            }

        return await self._keeper.change(request, decide)

    async def _end(self, request: messages.Change, how: Callable[[Referee, str], None]) -> messages.Standing:
        async def decide(referee: Referee) -> messages.Standing:
            how(referee, request.player)
            match = referee.match
            return {"version": match.version, "status": match.status, "abort": list(match.abort_requests)}

        return await self._keeper.change(request, decide)

    async def _setup(self, player: str, order: messages.Order | messages.ForkOrder) -> tuple[str, Setup]:
        if isinstance(order, messages.Order):
            return order.game, Setup(creator=player, **order.model_dump(exclude={"game"}))
        async with self._keeper.hold(
            messages.ToMatch(match=order.parent, player=player, invitation=order.invitation)
        ) as parent:
            parent.refuse_until_ended("forked")
            then = await self._keeper.as_it_was(parent, order.at)
        return parent.game.id, fork_setup(then.match, player, order.bots, order.bot, order.private)
