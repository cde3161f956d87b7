"""The words that all content is made of."""

from typing import Annotated, Literal, get_args

from pydantic import Field

Resource = Literal["ore", "fuel", "carbon", "food", "goods"]
RESOURCES: tuple[str, ...] = get_args(Resource)
People = Literal["green-folk", "merchants", "diplomats", "scientists"]
PEOPLES: tuple[str, ...] = get_args(People)

Key = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9-]{0,23}$")]
