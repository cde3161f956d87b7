"""Work that runs beside requests."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    def repeat(self, work: Callable[[], Awaitable[None]], seconds: float) -> None:
        """Runs the work at once, and again after each pause, whether or not it failed."""

        async def loop() -> None:
            while True:
                try:
                    await work()
                except Exception:
                    log.exception("%s failed; it runs again in %g seconds", work.__qualname__, seconds)
                await asyncio.sleep(seconds)

        self.spawn(loop())

    async def stop(self) -> None:
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            log.error("Background work failed", exc_info=task.exception())
