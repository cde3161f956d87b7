"""One module for each version of the schema. Add a migration; never edit a released one."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class PerDatabase:
    """A step that SQLite and PostgreSQL spell differently."""

    sqlite: str
    postgres: str


Step = str | PerDatabase
