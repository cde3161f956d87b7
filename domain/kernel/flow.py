"""Rules that run side by side. These coroutines are driven by the kernel, not by asyncio."""

from collections.abc import Callable, Coroutine, Generator, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

T = TypeVar("T")

Flow = Coroutine[Any, Any, T]


@dataclass(slots=True)
class Fork:
    AWAITS: ClassVar = "branches"
    branches: list[Flow[Any]]
    # For a sealed step, the seat behind whose screen each branch runs.
    screens: list[int] | None = None
    first: bool = False

    def __await__(self) -> Generator["Fork", Any, Any]:
        return (yield self)


@dataclass(slots=True)
class Watch:
    AWAITS: ClassVar = "condition"
    holds: Callable[[], object]

    def __await__(self) -> Generator["Watch", Any, None]:
        yield self


async def until(holds: Callable[[], object]) -> None:
    """Waits for other branches to make this true. It is tried again whenever all of them have come to rest."""
    if not holds():
        await Watch(holds)


async def together(branches: Iterable[Flow[T]]) -> list[T]:
    """Waits for all branches. They must leave shared supplies alone, or who answers first would matter."""
    fork = Fork(list(branches))
    return await fork if fork.branches else []


async def sealed(branches: Mapping[int, Flow[T]]) -> dict[int, T]:
    """Like `together`, but each seat acts behind its screen, on what it owns, until the last has finished."""
    if not branches:
        return {}
    return dict(zip(branches, await Fork([*branches.values()], [*branches]), strict=True))


async def first_of(*branches: Flow[T]) -> T:
    """The result of the first branch to finish. The others are cancelled, and their prompts closed."""
    result: T = await Fork(list(branches), first=True)
    return result
