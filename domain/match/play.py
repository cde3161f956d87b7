"""The rules running for a stored match: prompts under their public ids, and commands as runs of answers."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

import orjson

from starledger.domain.kernel.audience import only
from starledger.domain.kernel.facts import Fact
from starledger.domain.kernel.game import Game
from starledger.domain.kernel.position import Position
from starledger.domain.kernel.prompts import Answer, Prompt
from starledger.domain.kernel.run import Rules, Run
from starledger.domain.match.aggregate import Match
from starledger.domain.match.events import OpenPrompt
from starledger.domain.match.seed import chance_of
from starledger.domain.refusal import Code, Refusal


class Diverged(Exception):
    """The rules do not give what the log holds."""


def rules_of(game: Game[Any], match: Match) -> Rules:
    skip_forced = {number for number, seat in match.taken.items() if seat.skip_forced}
    options = game.options.model_validate(match.created.options)
    return Rules(game, options, len(match.seats), chance_of(match), skip_forced)


def opened_at(prompt_id: str) -> int:
    return int(prompt_id.partition("-")[0])


def reveals_to(seat: int, fact: Fact) -> bool:
    return bool(fact.get("learned", 0) & only(seat))


class Play:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.prompts: dict[str, Prompt] = {}

    @classmethod
    def resume(cls, game: Game[Any], match: Match) -> "Play":
        """Re-runs the open stage with its recorded answers."""
        play = cls(Run(rules_of(game, match), match.checkpoint))
        try:
            for fact in match.since:
                if fact["fact"] == "answered":
                    play.run.answer(fact["prompt"], fact["answer"])
        except Refusal as refusal:
            # Not for the caller: it lists the options of whichever seat gave that answer.
            raise Diverged(f"a recorded answer of match {match.id} is no longer legal") from refusal
        if play.run.take_facts() != match.since or play.digest() != match.digest:
            raise Diverged(f"stage {match.checkpoint.stage} of match {match.id} re-runs differently")
        play.prompts = {known["id"]: play.run.prompts[known["id"].partition("-")[2]] for known in match.prompts}
        return play

    @property
    def position(self) -> Position:
        return self.run.table.position

    def answer(self, prompt_id: str, answers: Sequence[Answer]) -> Iterator[list[Fact]]:
        """Gives the first answer to the named prompt and each other to the one that follows; yields their facts."""
        prompt = self.prompts[prompt_id]
        for number, answer in enumerate(answers, 1):
            before = set(self.run.prompts.values())
            try:
                self.run.answer(prompt.key, answer)
            except Refusal as refusal:
                raise Refusal(refusal.code, f"Answer {number}: " * (len(answers) > 1) + refusal.detail) from None
            facts = self.run.take_facts()
            yield facts
            if number < len(answers):
                prompt = self._following(prompt.seat, before, facts, number)

    def name_prompts(self, version: int) -> list[OpenPrompt]:
        """Gives ids to the prompts that `version` opened; the others keep theirs."""
        known = {prompt: prompt_id for prompt_id, prompt in self.prompts.items()}
        self.prompts = {
            known.get(prompt, f"{version}-{key}"): prompt for key, prompt in sorted(self.run.prompts.items())
        }
        return [{"id": name, "seat": prompt.seat, "blocking": prompt.blocking} for name, prompt in self.prompts.items()]

    def digest(self) -> str:
        """Leaves out all wording, which may change without a new rules version."""
        shapes = [
            (key, prompt.kind, prompt.input, prompt.min, prompt.max, prompt.ordered, prompt.blocking, [*prompt.options])
            for key, prompt in sorted(self.run.prompts.items())
        ]
        return hashlib.sha256(orjson.dumps(shapes)).hexdigest()

    def _following(self, seat: int, before: set[Prompt], facts: list[Fact], answered: int) -> Prompt:
        # Checked first, or the error about the next answer would tell what was revealed.
        if any(reveals_to(seat, fact) for fact in facts):
            raise Refusal(Code.BAD_ANSWER, f"Answer {answered} reveals something, so the command must end with it.")
        opened = [prompt for prompt in self.run.prompts.values() if prompt.seat == seat and prompt not in before]
        if not opened:
            raise Refusal(Code.BAD_ANSWER, f"No prompt of yours follows answer {answered}.")
        return max(opened, key=lambda prompt: prompt.blocking)
