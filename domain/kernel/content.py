"""Content that comes with a game, and of which the creator of a match may replace parts."""

import tomllib
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files
from typing import Any, Generic, TypeVar

import orjson
from pydantic import BaseModel, ValidationError
from pydantic_core import PydanticCustomError

Model = TypeVar("Model", bound=BaseModel)


class Entry(BaseModel, frozen=True, extra="forbid", strict=True):
    """The base for a part of content that users write: unknown fields and loose types are mistakes."""


def read_toml(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files(package) / name).read_text("utf-8"))


class Replaceable(Generic[Model]):
    """Each field of the model is a part, and the package holds the game's own as `<field>.json`."""

    def __init__(self, model: type[Model], package: str) -> None:
        self._own = {part: orjson.loads((files(package) / f"{part}.json").read_bytes()) for part in model.model_fields}
        # A match's options are validated each time that it is loaded.
        self._validate = lru_cache(32)(model.model_validate_json)

    def parts(self, given: Mapping[str, Any]) -> dict[str, Any]:
        return self._own | dict(given)

    def load(self, given: Mapping[str, Any]) -> Model:
        return self._validate(orjson.dumps(self.parts(given), option=orjson.OPT_SORT_KEYS))

    def check(self, given: Any) -> dict[str, Any]:
        """A `BeforeValidator` for the game option that holds the replaced parts, as an object or as its JSON text."""
        try:
            given = orjson.loads(given) if isinstance(given, str) else given
            if not isinstance(given, dict):
                raise _mistake(f"Give an object with any of the parts {', '.join(self._own)}")
            self.load(given)
        except ValidationError as error:
            first = error.errors()[0]
            entry, cause = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
            raise _mistake(f"{entry}: {cause}" if entry else cause) from None
        except (orjson.JSONDecodeError, orjson.JSONEncodeError) as error:
            raise _mistake(f"This is not valid JSON: {error}") from None
        return given


def _mistake(cause: str) -> PydanticCustomError:
    return PydanticCustomError("content", "{cause}", {"cause": cause})
