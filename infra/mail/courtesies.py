"""Sorting what a person typed into the message and the greetings, sign-offs and signatures around it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from starledger.infra.mail.signatures import (
    MAX_COURTESY_CHARS,
    Sender,
    has_particulars,
    is_advertisement,
    is_disclaimer,
    is_motto,
    is_name,
    is_signature_line,
)

Paragraphs = tuple[tuple[str, ...], ...]

_WORD = r"[^\W\d_][\w.'-]*"
_EVERYONE = r"all|there|everyone|everybody|folks|guys|team|again|server|bot|zusammen|leute|starledger"
_GREETING = re.compile(
    r"(hi|hello|hey|dear|good (morning|afternoon|evening)|hallo|moin|servus|liebe[rs]?|guten (morgen|tag|abend))"
    rf"(( ({_EVERYONE}))?([,!.:]+ ?|$)|(?P<name>( {_WORD}){{1,2}})[,!]$)",
    re.IGNORECASE,
)
_THANKS = r"(many )?thanks( a lot| again| in advance)?|thank you|thx|danke( schön)?|vielen dank"
_REGARDS = (
    r"((best|kind|warm|with kind) )?regards|best wishes|all the best|cheers|(yours )?sincerely"
    r"|take care|good luck|have fun|see you|bye|ciao|tschüss|viel glück"
    r"|(mit )?((viele|liebe|beste|schöne|herzliche|freundliche)[nm]? )?gr(ü|ue|u)(ß|ss)(en?)?|[lv]g|mfg|bis bald"
)
_SIGN_OFF = re.compile(
    rf"(((({_THANKS}) (and|und|&) )?({_REGARDS})|{_THANKS})\b[,!. /-]*|(best|yours)([,!.]+ ?|$))"
    rf"(?P<name>{_WORD}( {_WORD})?)?",
    re.IGNORECASE,
)
_BARE_THANKS = re.compile(rf"({_THANKS})[!.]*", re.IGNORECASE)
_SIGNATURE_RULE = re.compile(r"[-_=\u2013\u2014]{2,}|\u2014")
# An image whose name has no letters is an emoji, which says something.
_IMAGE = re.compile(r"\[(image|cid):[^\[\]\w]*\w[^\[\]]*\]|<[\w-]+\.(png|jpe?g|gif)>", re.IGNORECASE)


@dataclass(frozen=True)
class OwnText:
    """Every line that the sender typed is in one of these, unless it is a set phrase or the sender's name."""

    paragraphs: Paragraphs = ()
    # Taken for names and addresses by their form alone. Only whoever knows the question can tell them from answers.
    names: tuple[str, ...] = ()
    # What follows a sign-off and is no part of a signature.
    postscript: tuple[str, ...] = ()


def own_text(runs: Iterable[Sequence[str]], sender: Sender) -> OwnText:
    """`runs` are the typed lines between the quotes."""
    sorter = _Sorter(sender)
    for run in runs:
        sorter.sort(run)
    return OwnText(tuple(sorter.paragraphs), tuple(sorter.names), tuple(sorter.postscript))


def _paragraphs_of(run: Sequence[str]) -> Iterator[list[str]]:
    lines = (_without_additions(line) for line in run)
    return (list(paragraph) for has_text, paragraph in groupby(lines, bool) if has_text)


def _without_additions(line: str) -> str:
    if len(line) > MAX_COURTESY_CHARS:
        return line
    line = _IMAGE.sub("", line).strip()
    return "" if is_advertisement(line) else line


def _fits_a_signature(line: str) -> bool:
    return is_signature_line(line.lstrip("-~ "))


@dataclass
class _Sorter:
    sender: Sender
    paragraphs: list[tuple[str, ...]] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    postscript: list[str] = field(default_factory=list)
    _signed_off: bool = False
    _name_is_due: bool = False

    def sort(self, run: Sequence[str]) -> None:
        """A signature reaches to the end of its run, since an answer may follow below the next quote."""
        self._signed_off = self._name_is_due = False
        for paragraph in _paragraphs_of(run):
            if not is_disclaimer(paragraph):
                self._sort_paragraph(paragraph)

    def _sort_paragraph(self, lines: Sequence[str]) -> None:
        has_details = any(_fits_a_signature(line) and has_particulars(line) for line in lines)
        if self.paragraphs and has_details and all(map(_fits_a_signature, lines)):
            self._signed_off = True
        # A few capitalised words on their own, below the name, could be anything.
        may_sign = has_details or self._name_is_due
        message: list[str] = []
        for line in lines:
            begun = bool(self.paragraphs or message)
            if len(line) <= MAX_COURTESY_CHARS:
                if not begun and _BARE_THANKS.fullmatch(line):
                    continue
                if self._take_sign_off(line) or ((begun or self._signed_off) and self._take_own_name(line)):
                    may_sign = True
                    continue
                if self._signed_off and self._take_signature(line, may_sign):
                    continue
                if not begun:
                    line = self._without_greeting(line)
            if begun and self._signed_off:
                self.postscript.append(line)
            elif line:
                self._signed_off = False
                message.append(line)
        if message:
            self.paragraphs.append(tuple(message))

    def _without_greeting(self, line: str) -> str:
        greeting = _GREETING.match(line)
        if greeting is None or not is_name((greeting["name"] or "").title()):
            return line
        if greeting["name"]:
            self.names.append(greeting["name"].strip())
        return line[greeting.end() :]

    def _take_sign_off(self, line: str) -> bool:
        sign_off = _SIGN_OFF.fullmatch(line)
        if sign_off is None and not _SIGNATURE_RULE.fullmatch(line):
            return False
        name = sign_off["name"] if sign_off else None
        if name and not self.sender.is_called(name):
            if not (is_name(name) or self.sender.signs(name)):
                return False
            self.names.append(name)
        self._signed_off = True
        self._name_is_due = not name
        return True

    def _take_own_name(self, line: str) -> bool:
        if not self.sender.signs(line):
            return False
        # With no sign-off above it, even the sender's name may be meant as an option.
        if not (self._name_is_due and self.sender.is_called(line)):
            self.names.append(line)
        self._signed_off = True
        self._name_is_due = False
        return True

    def _take_signature(self, line: str, may_sign: bool) -> bool:
        if may_sign and _fits_a_signature(line):
            self.names.append(line)
            self._name_is_due = False
            return True
        return is_motto(line)
