"""The bus of a cluster: request and reply over NATS, and durable news over JetStream."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, suppress
from typing import Any
from uuid import UUID

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.errors import Error as NatsError

from starledger.domain.refusal import Code, Refusal, unavailable
from starledger.infra.bus import (
    QUEUE_DEPTH,
    AboutMatch,
    AnyNews,
    AnyRequest,
    Handler,
    News,
    Reply,
    Request,
    Stop,
    Workload,
    jetstream,
    wire,
)
from starledger.infra.bus.connection import NatsAddress, connect
from starledger.infra.bus.leases import RENEW_SECONDS, Leases
from starledger.infra.bus.replies import Replies
from starledger.infra.data_folder import CannotStart
from starledger.infra.shards import SHARDS
from starledger.infra.tasks import Tasks

log = logging.getLogger(__name__)

REQUEST_SECONDS = 3.0
DECLARE_SECONDS = 3.0
# A shard that is changing hands has no engine for a moment.
NO_RESPONDER_PAUSES = (0.1, 0.3, 0.6, None)

_Server = tuple[type[Request[Any]], Callable[[Any], Awaitable[Any]]]


class _OrUnavailable:
    """While it is away, the client would buffer what is sent and let the caller wait."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def __enter__(self) -> None:
        if not self._client.is_connected:
            raise unavailable("The server's bus is away.")

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if error and isinstance(error, NatsError | TimeoutError):
            raise unavailable(f"The server's bus gave no answer ({type(error).__name__}).") from error


class NatsBus:
    def __init__(self, client: Client, undeclared: asyncio.Event, queue_depth: int) -> None:
        self._client, self._undeclared = client, undeclared
        self.js = client.jetstream(timeout=2)
        self._replies, self._or_unavailable = Replies(client), _OrUnavailable(client)
        self._workload = Workload(queue_depth)
        self._upkeep, self._work = Tasks(), Tasks()
        self._subscriptions: list[Subscription] = []
        self._consumers: dict[str, str] = {}
        self._match_servers: dict[str, _Server] = {}
        self._leases: Leases | None = None

    @classmethod
    @asynccontextmanager
    async def open(cls, address: NatsAddress, queue_depth: int = QUEUE_DEPTH) -> AsyncIterator["NatsBus"]:
        undeclared = asyncio.Event()

        async def on_reconnect() -> None:
            log.info("NATS is back")
            undeclared.set()

        client = await connect(address, on_reconnect)
        bus = cls(client, undeclared, queue_depth)
        try:
            await bus._replies.start()
            await bus._declare_at_start()
            bus._upkeep.repeat(bus._declare_again, 0.2)
            yield bus
        finally:
            await bus.drain()
            with suppress(NatsError, OSError):
                await client.close()

    async def serve(self, kind: type[AnyRequest], handler: Callable[[AnyRequest], Awaitable[Any]]) -> None:
        if issubclass(kind, AboutMatch):
            self._match_servers[kind.SUBJECT] = kind, handler
        else:
            await self._subscribe(wire.service_subject(kind), "servers", lambda msg: self._answer(msg, kind, handler))

    async def request(self, request: Request[Reply]) -> Reply:
        subject, data = wire.request_subject(request), request.encode()
        for pause in NO_RESPONDER_PAUSES:
            with self._or_unavailable:
                answer = await self._replies.ask(subject, data, REQUEST_SECONDS)
            if answer is not None:
                reply: Reply = wire.decode_reply(type(request), answer)
                return reply
            if pause:
                await asyncio.sleep(pause)
        raise unavailable(f"No service answers {request.SUBJECT}.")

    async def consume(self, kind: type[AnyNews], handler: Handler[AnyNews], group: str) -> None:
        async def handle(msg: Msg) -> None:
            await handler(kind.decode(msg.data))

        async def settle(msg: Msg) -> None:
            # Without an acknowledgement it comes again.
            with suppress(NatsError, TimeoutError):
                await jetstream.settle(self.js, group, msg, lambda: handle(msg))

        if kind.DURABLE:
            await self._subscribe(jetstream.deliveries_of(group), group, settle)
            self._consumers[group] = wire.news_subject(kind)
            await self._declare_at_start()
        else:
            await self._subscribe(wire.news_subject(kind), group, handle)

    async def listen(self, kind: type[AnyNews], handler: Handler[AnyNews], match: UUID) -> Stop:
        async def handle(msg: Msg) -> None:
            await handler(kind.decode(msg.data))

        with self._or_unavailable:
            subscription = await self._client.subscribe(wire.news_subject(kind, match), cb=handle)

        async def stop() -> None:
            with suppress(NatsError):
                await subscription.unsubscribe()

        return stop

    async def publish(self, news: News) -> None:
        subject, data = wire.news_subject(type(news), news.match), news.encode()
        if not news.DURABLE and len(data) > self._client.max_payload:
            log.warning("%s is too large for NATS; its listeners will ask for it", subject)
            return
        with self._or_unavailable:
            await (self.js.publish(subject, data) if news.DURABLE else self._client.publish(subject, data))

    async def take_shards(self, on_change: Callable[[int], None]) -> None:
        subscriptions: dict[int, Subscription] = {}

        async def follow(shard: int, gained: bool) -> None:
            on_change(shard)
            if gained:
                # No queue group: a paused engine stays subscribed, and must not swallow its successor's requests.
                subscriptions[shard] = await self._client.subscribe(
                    wire.shard_subject(shard, ">"), cb=self._on_shard_request
                )
            else:
                await subscriptions.pop(shard).unsubscribe()

        self._leases = leases = Leases(self.js, follow)

        async def renew() -> None:
            with self._or_unavailable:
                await leases.renew()

        with suppress(Refusal):
            await renew()
        self._upkeep.repeat(renew, RENEW_SECONDS)

    def shards(self) -> Collection[int]:
        return [shard for shard in range(SHARDS) if self._leases and self._leases.holds(shard)]

    async def epoch(self) -> str | None:
        with self._or_unavailable:
            return str((await self.js.stream_info(jetstream.NEWS)).created)

    def seconds_since_overload(self) -> float:
        return self._workload.seconds_since_overload()

    async def drain(self) -> None:
        await self._upkeep.stop()
        with suppress(NatsError):
            while self._subscriptions:
                await self._subscriptions.pop().unsubscribe()
        if self._leases and self._client.is_connected:
            await self._leases.leave()
        self._leases = None
        await self._work.stop(grace=REQUEST_SECONDS)

    async def _subscribe(self, subject: str, group: str, work: Callable[[Msg], Awaitable[None]]) -> None:
        async def spawn(msg: Msg) -> None:
            """The client would run the callbacks of one subscription one after another."""
            self._work.spawn(work(msg))

        self._subscriptions.append(await self._client.subscribe(subject, group, spawn))

    async def _on_shard_request(self, msg: Msg) -> None:
        shard, _, subject = msg.subject.removeprefix(f"{jetstream.PREFIX}.shard.").partition(".")
        # Without the lease it stays silent, since the first reply is the one that counts.
        if self._leases and self._leases.holds(int(shard)) and subject in self._match_servers:
            self._work.spawn(self._answer(msg, *self._match_servers[subject]))

    async def _answer(self, msg: Msg, kind: type[Request[Any]], handler: Callable[[Any], Awaitable[Any]]) -> None:
        try:
            with self._workload:
                data = wire.encode_reply(kind, await handler(kind.decode(msg.data)))
            if len(data) > self._client.max_payload:
                raise ValueError(f"a reply of {len(data)} bytes is too large for NATS")
        except Refusal as refusal:
            data = wire.encode_reply(kind, refusal)
        except Exception:
            log.exception("A request failed", extra={"subject": msg.subject})
            data = wire.encode_reply(kind, Refusal(Code.INTERNAL, "The server failed. Its log has the cause."))
        with suppress(NatsError):
            await self._client.publish(msg.reply, data)

    async def _declare_at_start(self) -> None:
        try:
            await jetstream.declare(self.js, self._consumers)
        except (NatsError, TimeoutError) as error:
            raise CannotStart(f"JetStream cannot be set up ({error!r}). Start nats-server with -js.") from None

    async def _declare_again(self) -> None:
        """After a reconnection the server may have been wiped, and an operator can delete a stream at any time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(DECLARE_SECONDS):
                await self._undeclared.wait()
        self._undeclared.clear()
        with self._or_unavailable:
            await jetstream.declare(self.js, self._consumers)
