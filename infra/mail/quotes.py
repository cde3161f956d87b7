"""Telling the lines that a person typed from those that their mail program quoted."""

import re
from collections.abc import Sequence

import quotequail

MARK_TOP = "Reply above this line."
MARK_END = "End of this starledger mail."

# The library's patterns are quadratic in the length of a line.
MAX_INTRO_CHARS = 400
MAX_TYPED_LINES = 200
MAX_LINES_UNDER_HEADING = 20
WRAP_COLUMN = 72

_FIELD = re.compile(r"\*?\w[\w -]{0,20}:")
_DATE_OR_ADDRESS = re.compile(r"\d:\d\d|\b20\d\d\b|\w@\w|<$")
# Attributions that the library does not know, such as "Ada <ada@example.org> schrieb am 1. Mai 2026, 12:00:".
_ATTRIBUTION = re.compile(r"(\w@\w|\d:\d\d).*:$|\b(wrote|writes|schrieb|geschrieben) ?:$")
_RULE_WITH_TITLE = re.compile(r"-{3,} ?(original|urspr|weitergel|forwarded)[\w -]*--", re.IGNORECASE)


def typed_runs(lines: Sequence[str]) -> tuple[list[list[str]], list[str]]:
    """Gives the runs of lines around the quotes, and the lines between a quote's heading and the top mark.

    The latter are typed by someone who takes the mark at its word, or are a banner that their mail server added.
    Where nothing shows the end of a quote, the rest of the mail counts as quoted.
    """
    runs: list[list[str]] = [[]]
    under_heading: list[str] = []
    end = max((at for at, line in enumerate(lines) if line.strip("*_ ") == MARK_END), default=-1)
    at = typed = 0
    while at < len(lines) and typed < MAX_TYPED_LINES:
        line = lines[at]
        if line.startswith(">") or _is_overflow(lines, at):
            at += 1
        elif at == end:
            # The start of this quote was trimmed away, so anything above may belong to it.
            runs, at = [], at + 1
        elif MARK_TOP in line:
            at = end + 1 if end > at else len(lines)
        elif _heading_length(lines, at):
            at = _after_headings(lines, at)
            if at < len(lines) and not lines[at].startswith(">"):
                top = next((below for below in range(at, len(lines)) if MARK_TOP in lines[below]), None)
                if top is None:
                    at = end + 1 if end >= at else len(lines)
                else:
                    # Below a second heading or a quote, these lines are an earlier reply.
                    earlier = (lines[n].startswith(">") or _heading_length(lines, n) for n in range(at, top))
                    if not under_heading and top - at <= MAX_LINES_UNDER_HEADING and not any(earlier):
                        under_heading = list(lines[at:top])
                    at = top
        else:
            runs[-1].append(line)
            typed += bool(line)
            at += 1
            continue
        runs.append([])
    # Cut short above the end mark, these lines may be a quote that lost its start.
    if at <= end:
        return [], []
    return runs, under_heading


def _is_overflow(lines: Sequence[str], at: int) -> bool:
    """Some programs wrap a quoted line after prefixing it, which leaves its last words without a prefix."""
    if not (0 < at < len(lines) - 1 and lines[at] and lines[at - 1].startswith(">") and lines[at + 1].startswith(">")):
        return False
    return len(lines[at - 1]) <= 80 and len(lines[at - 1]) + 1 + len(lines[at].split()[0]) > WRAP_COLUMN


def _after_headings(lines: Sequence[str], at: int) -> int:
    while at < len(lines) and (length := _heading_length(lines, at) if lines[at] else 1):
        at += length
    return at


def _heading_length(lines: Sequence[str], at: int) -> int:
    """How many lines from here introduce a quote: an attribution, a separator or a block of headers."""
    line = lines[at]
    if not line or line.startswith(">") or len(line) > MAX_INTRO_CHARS:
        return 0
    if length := _header_block_length(lines, at):
        return length
    if _is_intro(line):
        return 1
    # A typed line right above an attribution is not the first half of it.
    if _DATE_OR_ADDRESS.search(line):
        for length in (2, 3):
            wrapped = lines[at : at + length]
            if all(wrapped) and wrapped[-1].endswith(":") and _is_intro(" ".join(wrapped)):
                whole_below = re.match(r"(> )?(On|Am) ", wrapped[1]) if len(wrapped) > 1 else None
                return 0 if whole_below else len(wrapped)
    return 0


def _is_intro(line: str) -> bool:
    if len(line) > MAX_INTRO_CHARS or not line.endswith((":", "-", "_")):
        return False
    return bool(_ATTRIBUTION.search(line) or _RULE_WITH_TITLE.match(line)) or len(quotequail.quote(line)) > 1


def _header_block_length(lines: Sequence[str], at: int) -> int:
    # Asked about this line alone, so that a typed "Explore: 2" above a block does not count as part of it.
    if not _FIELD.match(lines[at]) or "from" not in (quotequail.unwrap(f"{lines[at]}\nSubject: -") or {}):
        return 0
    below = at + 1
    while below < len(lines) and MARK_TOP not in lines[below] and not lines[below].startswith(">"):
        # Long fields wrap, and some programs put a blank line after each.
        if not lines[below] and not (below + 1 < len(lines) and _FIELD.match(lines[below + 1])):
            break
        below += 1
    return below - at
