"""Reads the lines of a reply as the answers to a prompt and to those that follow it."""

import re
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from starledger.domain.kernel import Answer, PromptView
from starledger.domain.match.views import PreviewView
from starledger.domain.refusal import Code, Refusal
from starledger.services.runs import following
from starledger.services.typed_answers import mentions_an_option, read_answer, words_of

Preview = Callable[[list[Answer]], Awaitable[PreviewView]]


@dataclass(frozen=True)
class _Step:
    text: str
    after_a_gap: bool


def _steps(paragraphs: Sequence[Sequence[str]]) -> deque[_Step]:
    return deque(_Step(line, number == 0) for paragraph in paragraphs for number, line in enumerate(paragraph))


def _take(steps: deque[_Step], prompt: PromptView) -> str:
    """A text is a whole line; other answers may share one."""
    text = steps.popleft().text
    if prompt["input"] != "text":
        text, *rest = re.split(r";|,?\s+(?:then|dann)\s+", text, maxsplit=1, flags=re.IGNORECASE)
        if rest and rest[0].strip():
            steps.appendleft(_Step(rest[0].strip(), False))
    return text


def _fits(steps: deque[_Step], prompt: PromptView | None) -> bool:
    try:
        return prompt is not None and read_answer(prompt, _take(steps.copy(), prompt)) is not None
    except Refusal:
        return False


def _drop_implied(steps: deque[_Step], prompt: PromptView | None) -> None:
    """Whoever writes ahead cannot know which steps will leave no choice, and so are not asked."""
    for implied in prompt["args"].get("implied", ()) if prompt else ():
        if steps and prompt and not implied.isdigit() and words_of(_take(steps.copy(), prompt)) == words_of(implied):
            _take(steps, prompt)


async def read_move(
    paragraphs: Sequence[Sequence[str]], prompt: PromptView, preview: Preview, is_command: Callable[[str], bool]
) -> list[Answer]:
    steps, answers = _steps(paragraphs), list[Answer]()
    typed = _take(steps, prompt)
    while True:
        answer = read_answer(prompt, typed)
        if not steps:
            return [*answers, answer]
        # Picks may come one on a line.
        more = isinstance(answer, list) and len(answer) < prompt["max"] and _fits(steps, prompt)
        if more and isinstance(answer, list) and len(answer) < prompt["min"]:
            typed += ", " + _take(steps, prompt)
            continue
        seen = await preview([*answers, answer])
        after = following(seen)
        _drop_implied(steps, after)
        if not steps:
            return [*answers, answer]
        # A text prompt would take a footer for its answer.
        goes_on = _fits(steps, after) and not (after and after["input"] == "text" and steps[0].after_a_gap)
        if more and goes_on:
            raise _unclear(steps, "could be one more pick or the next step. Put the picks of one step on one line.")
        if more:
            typed += ", " + _take(steps, prompt)
        elif after and goes_on:
            answers.append(answer)
            prompt, typed = after, _take(steps, after)
        elif command := next((step.text for step in steps if is_command(step.text)), None):
            raise Refusal(Code.BAD_ANSWER, f"{command[:80]!r} must stand alone, so send the move in a mail of its own.")
        elif steps[0].after_a_gap and not any(
            mentions_an_option(asked, steps[0].text) for asked in (prompt, after) if asked
        ):
            return [*answers, answer]
        elif after:
            options = "".join(f" {number}. {option['label']}" for number, option in enumerate(after["options"], 1))
            raise _unclear(steps, f"does not answer the question that comes next: {after['text']}{options}")
        else:
            cause = "something is revealed first" if seen["stopped"] else "nothing more is asked of you yet"
            raise _unclear(steps, f"comes after a whole answer, and {cause}. Send the answer alone.")


def _unclear(steps: deque[_Step], cause: str) -> Refusal:
    return Refusal(Code.BAD_ANSWER, f"{steps[0].text[:80]!r} {cause}")
