"""How a handler is run, and what becomes of its failure, on either bus."""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from starledger.domain.refusal import Code, Refusal, is_outage
from starledger.infra.bus import Workload

log = logging.getLogger(__name__)

Given = TypeVar("Given")
Outcome = TypeVar("Outcome")

# How long a bus that is draining waits for its handlers.
DRAIN_SECONDS = 3.0


async def answer(
    workload: Workload, subject: str, handler: Callable[[Given], Awaitable[Outcome]], request: Given
) -> Outcome | Refusal:
    """The handler's reply or refusal. Any other failure is logged, and becomes the refusal `internal`."""
    try:
        with workload:
            return await handler(request)
    except Refusal as refusal:
        # Only these two can cross a network.
        return Refusal(refusal.code, refusal.detail)
    except Exception:
        log.exception("A request failed", extra={"subject": subject})
        return Refusal(Code.INTERNAL, "The server failed. Its log has the cause.")


async def deliver(subject: str, handler: Callable[[Given], Awaitable[None]], news: Given) -> bool:
    """Hands news to one handler, and says whether it took it. A failure is logged, unless it is an outage."""
    try:
        await handler(news)
    except Exception as error:
        if not is_outage(error):
            log.exception("A handler of news failed", extra={"subject": subject})
        return False
    return True
