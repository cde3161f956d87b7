"""Taking greetings, sign-offs and signatures out of what a person typed."""

import re
from collections.abc import Iterable, Sequence

Paragraphs = tuple[tuple[str, ...], ...]

_WORD = r"[^\W\d_][\w.'-]*"
_GREETING = re.compile(
    r"(hi|hello|hey|dear|good (morning|afternoon|evening)|hallo|moin|servus|liebe[rs]?|guten (morgen|tag|abend))"
    rf"(( (all|there|everyone|zusammen|starledger))?([,!.:]+ ?|$)|( {_WORD}){{1,2}}[,!]$)",
    re.IGNORECASE,
)
_THANKS = r"(many )?thanks( a lot)?|thank you|thx|danke( schön)?|vielen dank"
_REGARDS = (
    r"((best|kind|warm|with kind) )?regards|best wishes|all the best|cheers|(yours )?sincerely"
    r"|(mit )?((viele|liebe|beste|schöne|herzliche|freundliche)[nm]? )?gr(ü|ue|u)(ß|ss)(en?)?|[lv]g|mfg|bis bald"
)
_NAME = r"(?-i:[A-ZÀ-Þ])[^\W\d_]*\.?"
_SIGN_OFF = re.compile(
    rf"(({_THANKS}) (and|und|&) )?({_REGARDS})[,!. /-]*({_NAME}( {_NAME})?)?"
    rf"|({_THANKS}|best|yours)([,!.]+( ?{_NAME})?)?",
    re.IGNORECASE,
)
_BARE_THANKS = re.compile(rf"({_THANKS})[!.]*", re.IGNORECASE)
_SIGNATURE_RULE = re.compile(r"[-_=\u2013\u2014]{2,}|\u2014")
_ADVERTISEMENT = re.compile(
    r"sent (from|with|via|using) |get outlook for |outlook für .* herunterladen|gesendet (von|mit|über) "
    r"|(diese nachricht wurde )?(von meine[mr]|mit der|aus) .* gesendet\.?$",
    re.IGNORECASE,
)
_IMAGE = re.compile(r"\[(image|cid):[^\[\]]*\]|<[\w-]+\.(png|jpe?g|gif)>", re.IGNORECASE)
# Longer lines are prose, and not worth the patterns' time.
MAX_COURTESY_CHARS = 200


def paragraphs(runs: Iterable[Sequence[str]], author: str) -> Paragraphs:
    """A signature reaches to the end of its run, since an answer may follow below the next quote."""
    names = {name.casefold() for name in (author, author.partition(" ")[0]) if name[:1].isalpha()}
    found: list[list[str]] = []
    for run in runs:
        found.append([])
        for line in run:
            if len(line) <= MAX_COURTESY_CHARS:
                line = _IMAGE.sub("", line).strip()
                begun = any(found)
                if _ADVERTISEMENT.match(line) or (not begun and _BARE_THANKS.fullmatch(line)):
                    line = ""
                elif _SIGNATURE_RULE.fullmatch(line) or _SIGN_OFF.fullmatch(line):
                    break
                elif not begun and (greeting := _GREETING.match(line)):
                    line = line[greeting.end() :]
                elif begun and line.lstrip("-~/ ").casefold() in names:
                    break
            if line:
                found[-1].append(line)
            elif found[-1]:
                found.append([])
        if not found[-1]:
            found.pop()
    return tuple(tuple(paragraph) for paragraph in found)
