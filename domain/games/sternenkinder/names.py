"""Finds units, scenarios and terrain by what people call them, in English or German."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from starledger.domain.refusal import Code, Refusal

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_PLURALS = (("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("n", ""), ("en", ""), ("e", ""), ("", "s"), ("", "n"))


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold().translate(_UMLAUTS))


class Names:
    def __init__(self, what: str, names: Mapping[str, Iterable[str]]) -> None:
        """`names` gives the other names of each id. Where two share one, the first keeps it."""
        self._what = what
        spelt = [(key, key) for key in names] + [
            (name, key) for key, others in names.items() for name in others if name
        ]
        self._known = {_key(name): (name, key) for name, key in reversed(spelt)}

    def get(self, name: str) -> str | None:
        forms = (_key(name).removesuffix(ending) + other for ending, other in _PLURALS)
        return next((self._known[form][1] for form in forms if form in self._known), None)

    def find(self, name: str) -> str:
        if found := self.get(name):
            return found
        raise Refusal(Code.BAD_REQUEST, self.fault(name))

    def fault(self, name: str) -> str:
        close: dict[str, str] = {}
        for key in get_close_matches(_key(name), self._known, cutoff=0.65):
            close.setdefault(self._known[key][1], self._known[key][0])
        hint = (
            f"Did you mean {' or '.join(map(repr, close.values()))}?"
            if close
            else "The page /odds and `starledger odds --list` show them all."
        )
        return f"There is no {self._what} {name!r}. {hint}"
