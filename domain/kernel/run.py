"""Drives a game's rules from a checkpoint, one answer at a time."""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from starledger._core import Chance
from starledger.domain.kernel.audience import EVERYONE, only
from starledger.domain.kernel.draws import Draws
from starledger.domain.kernel.facts import Answered, Fact
from starledger.domain.kernel.flow import Flow, Fork, Watch
from starledger.domain.kernel.game import Game, GameOptions, Outcome
from starledger.domain.kernel.position import Position
from starledger.domain.kernel.prompts import Answer, Prompt
from starledger.domain.kernel.table import Table

_SCREEN = itemgetter("screen")


@dataclass(frozen=True, slots=True)
class Rules:
    """Everything apart from the position and the answers that decides how a match goes."""

    game: Game[Any]
    options: GameOptions
    seats: int
    chance: Chance
    # The seats that let the kernel answer even their discreet prompts when there is only one answer.
    skip_forced: Collection[int] = ()


@dataclass(slots=True, eq=False)
class _Branch:
    flow: Flow[Any]
    parent: "_Branch | None" = None
    screen: int | None = None
    awaits: Prompt | Fork | Watch | None = None
    children: Sequence["_Branch"] = ()
    # How many of them have yet to finish.
    unfinished: int = 0
    done: bool = False
    result: Any = None


class Run:
    """After an exception other than the refusal of an answer, a run is spoilt and must be dropped."""

    def __init__(self, rules: Rules, checkpoint: Position | None = None, since: Sequence[Fact] | None = None) -> None:
        """Sets up, or starts the checkpoint's stage; `since` are the facts of a stage that is being re-run."""
        self.rules = rules
        redeals = [index for index, fact in enumerate(since or ()) if fact["fact"] == "redealt"]
        draws = Draws(rules.chance, since[: redeals[-1]] if since and redeals else ())
        self.table = Table(rules.seats, draws, Position() if checkpoint is None else checkpoint.copy())
        self.prompts: dict[str, Prompt] = {}
        self.outcome: Outcome | None = None
        self._askers: dict[str, _Branch] = {}
        self._watches: dict[_Branch, Watch] = {}
        self._asked: list[int] = []
        self._ready: deque[tuple[_Branch, Any]] = deque()
        if checkpoint is None:
            self._next_stage(next(iter(rules.game.stages)))
        else:
            self._begin(checkpoint.stage)
        self._drive()
        if since is None:
            self._skip_forced()
        else:
            self.repeat(since)

    def answer(self, key: str, answer: Answer) -> None:
        self._answer(key, answer)
        if self.rules.skip_forced:
            self._skip_forced()

    def repeat(self, facts: Sequence[Fact]) -> None:
        """Feeds in what the rules did not decide themselves when these facts were recorded."""
        for fact in facts:
            if fact["fact"] == "answered":
                self._answer(fact["prompt"], fact["answer"], "forced" in fact)
            elif fact["fact"] == "redealt":
                self.table.record(fact)

    def take_facts(self) -> list[Fact]:
        facts, self.table.facts = self.table.facts, []
        return facts

    def _answer(self, key: str, answer: Answer, forced: bool = False) -> None:
        prompt = self.prompts[key]
        answer = prompt.check(answer)
        del self.prompts[key]
        seat = prompt.seat
        fact: Answered = {
            "fact": "answered",
            "seat": seat,
            "prompt": key,
            "kind": prompt.kind,
            "answer": answer,
            "seen": only(seat),
        }
        if forced:
            fact["forced"] = True
        # It changes nothing on the table.
        self.table.facts.append(fact)
        self._ready.append((self._askers.pop(key), answer))
        self._drive()

    def _skip_forced(self) -> None:
        """These answers are recorded like any other, so that a re-run does not depend on who opted in."""
        while forced := [
            (key, answer)
            for key, prompt in self.prompts.items()
            if prompt.blocking
            and prompt.seat in self.rules.skip_forced
            and (answer := prompt.only_answer()) is not None
        ]:
            self._answer(*forced[0], forced=True)

    def _drive(self) -> None:
        ready, table = self._ready, self.table
        while ready or (self._watches and self._wake()):
            branch, value = ready.popleft()
            if branch.done:
                continue
            table.screen, branch.awaits = branch.screen, None
            try:
                request = branch.flow.send(value)
            except StopIteration as stop:
                self._finish(branch, stop.value)
            else:
                branch.awaits = request
                if isinstance(request, Prompt):
                    self._ask(branch, request)
                elif isinstance(request, Watch):
                    self._watches[branch] = request
                else:
                    self._fork(branch, request)
        for prompt in self.prompts.values():
            if prompt.blocking:
                return
        if self.outcome is None:
            raise RuntimeError(f"stage {self.table.position.stage} waits for nobody")

    def _wake(self) -> bool:
        """One at a time, since what a branch does next may change what the others wait for."""
        for branch, watch in self._watches.items():
            if watch.holds():
                del self._watches[branch]
                self._ready.append((branch, None))
                return True
        return False

    def _ask(self, branch: _Branch, prompt: Prompt) -> None:
        if prompt.min > prompt.max:
            raise RuntimeError(f"prompt {prompt.kind} has no legal answer")
        if prompt.min == prompt.max and prompt.blocking and not prompt.discreet:
            answer = prompt.only_answer()
            if answer is not None:
                self._ready.appendleft((branch, answer))
                return
        # Counted per seat, so that a key says nothing about what the others were asked.
        self._asked[prompt.seat] += 1
        prompt.key = f"{prompt.seat}.{self._asked[prompt.seat]}"
        self.prompts[prompt.key] = prompt
        self._askers[prompt.key] = branch

    def _fork(self, branch: _Branch, fork: Fork) -> None:
        children = branch.children = []
        for index, flow in enumerate(fork.branches):
            child = _Branch(flow, branch, fork.screens[index] if fork.screens else branch.screen)
            children.append(child)
            self._ready.insert(index, (child, None))
        branch.unfinished = len(children)

    def _finish(self, branch: _Branch, result: Any) -> None:
        branch.done, branch.result = True, result
        parent = branch.parent
        if parent is None:
            self._next_stage(result)
            return
        assert isinstance(parent.awaits, Fork)
        if not parent.awaits.first:
            parent.unfinished -= 1
            if parent.unfinished:
                return
            result = [child.result for child in parent.children]
        self._join(parent, parent.awaits)
        self._ready.appendleft((parent, result))

    def _join(self, branch: _Branch, fork: Fork) -> None:
        for child in branch.children if branch.unfinished else ():
            if not child.done:
                self._cancel(child)
        branch.children = ()
        if fork.screens:
            held = sorted(self.table.position.screened, key=_SCREEN)
            # Even with nothing held, the seats now learn that the others did nothing.
            self.table.record({"fact": "unsealed", "facts": held, "seen": EVERYONE, "learned": EVERYONE})

    def _cancel(self, branch: _Branch) -> None:
        branch.done = True
        if isinstance(branch.awaits, Fork):
            self._join(branch, branch.awaits)
        elif isinstance(branch.awaits, Watch):
            self._watches.pop(branch, None)
        elif branch.awaits is not None:
            del self.prompts[branch.awaits.key], self._askers[branch.awaits.key]
        branch.flow.close()

    def _next_stage(self, stage: str | Outcome) -> None:
        if isinstance(stage, str):
            self.table.record({"fact": "staged", "stage": stage, "seen": EVERYONE})
            self._begin(stage)
        else:
            self.outcome = stage
            self.table.record(stage.fact())

    def _begin(self, stage: str) -> None:
        self._asked = [0] * self.rules.seats
        self._ready.append((_Branch(self.rules.game.stages[stage](self.table, self.rules.options)), None))
