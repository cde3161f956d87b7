"""Turns what a person types into the answer to a prompt."""

import re
import unicodedata

from starledger.domain.kernel import Answer, PromptView
from starledger.domain.refusal import Code, Refusal


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFKC", text).casefold().replace("_", " ")))


def read_answer(prompt: PromptView, typed: str) -> Answer:
    """Picks are numbers from 1, or names or their beginnings separated by commas. The server checks the bounds."""
    if prompt["input"] == "text":
        return typed.strip()
    typed = unicodedata.normalize("NFKC", typed).strip()
    if prompt["input"] == "number":
        if not re.fullmatch(r"[+-]?\d{1,18}", typed):
            raise Refusal(Code.BAD_ANSWER, f"Type a whole number from {prompt['min']} to {prompt['max']}.")
        return int(typed)
    picks: list[str] = []
    if _words(typed) == "none" and prompt["min"] == 0:
        return picks
    for part in re.split(r"[,;]", typed):
        if re.fullmatch(r"(\s*\d{1,9}\b\.?)+\s*", part):
            picks += [_numbered(prompt, int(number)) for number in re.findall(r"\d+", part)]
        elif part.strip():
            picks.append(_named(prompt, part.strip(), picks))
    if not picks:
        raise Refusal(Code.BAD_ANSWER, "Type the numbers or the names of your picks.")
    return picks


def _numbered(prompt: PromptView, number: int) -> str:
    if not 1 <= number <= len(prompt["options"]):
        raise Refusal(Code.BAD_ANSWER, f"There is no option {number}: they run from 1 to {len(prompt['options'])}.")
    return str(prompt["options"][number - 1]["id"])


def _named(prompt: PromptView, name: str, picked: list[str]) -> str:
    # Those already picked come last, so that a name typed twice finds the second copy.
    options, wanted = sorted(prompt["options"], key=lambda option: option["id"] in picked), _words(name)
    exact = [option for option in options if wanted in (_words(option["id"]), _words(option["label"]))]
    partial = [option for option in options if wanted and re.search(rf"\b{re.escape(wanted)}", _words(option["label"]))]
    # "-1" or "2-4" must not be taken for a part of some label.
    matches = (exact or partial) if re.search(r"[^\W\d]", wanted) else []
    labels = list(dict.fromkeys(option["label"] for option in matches))
    if not matches:
        raise Refusal(Code.BAD_ANSWER, f"No option is called {name!r}. Separate names with commas, or use numbers.")
    if len(labels) > 1:
        raise Refusal(Code.BAD_ANSWER, f"{name!r} could be {' or '.join(labels)}.")
    return str(matches[0]["id"])
