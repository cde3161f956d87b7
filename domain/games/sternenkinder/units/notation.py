"""The data files, and their short way of writing dice and damage."""

import re
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, model_validator

from starledger.domain.kernel import read_toml

Json = dict[str, Any]
SizeClass = Literal["KS", "US", "HS", "GS", "MK"]
Size = Literal["S", "M", "L", "C"]

_LINE = re.compile(r"(\d)d(?: (\w\w)([+-]))?(?: (\d)\+)?(?: (\d[PEH](?:\+\d[PEH])*))?")
_KINDS = {"P": "projectile", "E": "energy", "H": "hull"}


def _read_line(text: str) -> Json:
    found = _LINE.fullmatch(text)
    if not found:
        raise ValueError(f"{text!r} is not a line such as '2d KS+ 4+ 1P'")
    dice, size, way, need, damage = found.groups("")
    line: Json = {"dice": int(dice), "damage": {_KINDS[part[1]]: int(part[0]) for part in damage.split("+") if part}}
    if need:
        line["need"] = int(need)
    if size:
        line["smallest" if way == "+" else "largest"] = size
    return line


Line = Annotated[Json, BeforeValidator(_read_line)]


class Entry(BaseModel, frozen=True, extra="forbid"):
    id: str
    name: str
    german: str = ""

    @model_validator(mode="before")
    @classmethod
    def _named_after_its_id(cls, fields: Json) -> Json:
        return {"name": fields["id"].replace("-", " ").capitalize(), **fields}


AnEntry = TypeVar("AnEntry", bound=Entry)


def read_file(name: str) -> Json:
    return read_toml("starledger.domain.games.sternenkinder", f"data/{name}.toml")


def read_entries(name: str, model: type[AnEntry]) -> dict[str, AnEntry]:
    return {key: model.model_validate({"id": key, **fields}) for key, fields in read_file(name).items()}
