"""Turns what a person types into the answer to a prompt."""

import re
import unicodedata

from starledger.domain.kernel import Answer, PromptView
from starledger.domain.refusal import Code, Refusal

# Said in passing, so never taken for a part of some name.
_EVERYDAY = {
    "no",
    "not",
    "none",
    "nothing",
    "nein",
    "yes",
    "all",
    "any",
    "and",
    "for",
    "the",
    "you",
    "may",
    "of",
    "to",
    "a",
    "up",
}


def words_of(text: str) -> str:
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFKC", text).casefold().replace("_", " ")))


def read_answer(prompt: PromptView, typed: str) -> Answer:
    """Picks are numbers from 1, or names or their beginnings separated by commas. The server checks the bounds."""
    if prompt["input"] == "text":
        return typed.strip()
    typed = unicodedata.normalize("NFKC", typed).strip()
    if prompt["input"] == "number":
        if not re.fullmatch(r"[+-]?\d{1,18}[.!]?", typed):
            raise Refusal(Code.BAD_ANSWER, f"Type a whole number from {prompt['min']} to {prompt['max']}.")
        return int(typed.rstrip(".!"))
    picks: list[str] = []
    if words_of(typed) == "none" and prompt["min"] == 0:
        return picks
    for part in re.split(r"[,;]", typed):
        # Some labels have an "and" of their own.
        whole = any(words_of(part) in words_of(option["label"]) for option in prompt["options"])
        for item in [part] if whole else re.split(r"(?i)\s(?:and|und|&)\s", f" {part} "):
            picks += _read_item(prompt, item.strip(), picks)
    if not picks:
        raise Refusal(Code.BAD_ANSWER, "Type the numbers or the names of your picks.")
    return picks


def mentions_an_option(prompt: PromptView, typed: str) -> bool:
    """Whether a line that is no answer might be meant as one."""
    words = f" {words_of(typed)} "
    low, high = (prompt["min"], prompt["max"]) if prompt["input"] == "number" else (1, len(prompt["options"]))
    numbers = (int(number) for number in re.findall(r"(?<= )[0-9]{1,9}(?= )", words))
    names = (words_of(name) for option in prompt["options"] for name in (option["id"], option["label"]))
    return any(low <= number <= high for number in numbers) or any(f" {name} " in words for name in names)


def _read_item(prompt: PromptView, item: str, picked: list[str]) -> list[str]:
    if re.fullmatch(r"(\s*\d{1,9}\b[.)!]?)*", item):
        return [_numbered(prompt, int(number)) for number in re.findall(r"\d+", item)]
    # A line copied from the list of options.
    if copied := re.fullmatch(r"(\d{1,9})[.)]\s+(.+)", item):
        option = prompt["options"][int(copied[1]) - 1 :][:1]
        if option and words_of(option[0]["label"]).startswith(words_of(copied[2])):
            return [_numbered(prompt, int(copied[1]))]
    return [_named(prompt, item, picked)]


def _numbered(prompt: PromptView, number: int) -> str:
    if not 1 <= number <= len(prompt["options"]):
        raise Refusal(Code.BAD_ANSWER, f"There is no option {number}: they run from 1 to {len(prompt['options'])}.")
    return str(prompt["options"][number - 1]["id"])


def _named(prompt: PromptView, name: str, picked: list[str]) -> str:
    # Those already picked come last, so that a name typed twice finds the second copy.
    options, wanted = sorted(prompt["options"], key=lambda option: option["id"] in picked), words_of(name)
    exact = [option for option in options if wanted in (words_of(option["id"]), words_of(option["label"]))]
    # What a label has in brackets only explains it, and two letters begin too many words.
    part = rf"\b{re.escape(wanted)}" + r"\b" * (len(wanted) < 3)
    names = [(option, words_of(option["label"].partition("(")[0])) for option in options if wanted not in _EVERYDAY]
    partial = [option for option, own in names if re.search(part, own)]
    # "-1" or "2-4" must not be taken for a part of some label.
    matches = (exact or partial) if re.search(r"[^\W\d]", wanted) else []
    labels = list(dict.fromkeys(option["label"] for option in matches))
    if not matches:
        raise Refusal(Code.BAD_ANSWER, f"No option is called {name!r}. Separate names with commas, or use numbers.")
    if len(labels) > 1:
        raise Refusal(Code.BAD_ANSWER, f"{name!r} could be {' or '.join(labels)}.")
    return str(matches[0]["id"])
