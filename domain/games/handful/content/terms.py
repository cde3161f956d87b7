"""The words that all content is made of."""

import re
from collections.abc import Iterable
from typing import Annotated, Any
from unicodedata import category, normalize

from pydantic import BeforeValidator, Field

from starledger.domain.kernel import slug

RESOURCES = ("Energy", "Matter", "Population", "Research")
ENERGY, MATTER, POPULATION, RESEARCH = range(4)

# So much of each resource: all of them in a cost, any one of them on a card or counter.
Amounts = tuple[int, ...]
NOTHING: Amounts = (0, 0, 0, 0)


def _amounts(written: Any, joint: str, example: str) -> Amounts:
    terms = [term.strip() for term in written.split(joint)] if isinstance(written, str) else [""]
    given = {term[0]: int(term[1]) for term in terms if re.fullmatch("[EMPR][1-9]", term)}
    if len(given) < len(terms):
        raise ValueError(f"{written!r} is not like {example!r}. Name each of E, M, P and R at most once, with 1 to 9")
    return tuple(given.get(resource[0], 0) for resource in RESOURCES)


def normal_form(name: str) -> str:
    """Keyboards spell "Ä" as one character or as two."""
    return normalize("NFKC", name)


def _name(name: Any) -> Any:
    if not isinstance(name, str):
        return name
    name = normal_form(name)
    # Many scripts write vowels as marks on a letter, and `\w` leaves marks out.
    letters = name[:1] + "".join("a" if category(each) in ("Mn", "Mc") else each for each in name[1:])
    if not re.fullmatch(r"[^\W_]([\w'. -]{0,28}[\w'.])?", letters):
        raise ValueError(f"{name!r} is not a name. Give up to 30 letters, digits, spaces, hyphens or apostrophes")
    return name


Symbols = Annotated[Amounts, BeforeValidator(lambda written: _amounts(written, "/", "E2/M1"))]
Cost = Annotated[Amounts, BeforeValidator(lambda written: _amounts(written, "+", "R2+P1"))]
Name = Annotated[str, BeforeValidator(_name)]
Small = Annotated[int, Field(ge=0, le=20)]


def check_distinct(names: Iterable[str], what: str) -> None:
    seen = set()
    for name in names:
        if slug(name) in seen:
            raise ValueError(f"two {what} are called {name!r}")
        seen.add(slug(name))
