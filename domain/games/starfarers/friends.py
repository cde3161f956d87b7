"""The friendship cards. Each power is a field, and a card has only those that it names."""

from pydantic import TypeAdapter

from starledger.domain.games.starfarers.content.terms import People, Resource
from starledger.domain.kernel import Entry, read_toml


class Friend(Entry, frozen=True):
    people: People
    name: str
    copies: int = 1
    bonus: Resource | None = None
    speed: int = 0
    combat: int = 0
    two_for_one: Resource | None = None
    one_for_one: Resource | None = None
    hand_limit: int = 0
    buys_fame_below: int = 0
    takes_from_leaders: int = 0
    relief: bool = False


FRIEND = TypeAdapter(dict[str, Friend]).validate_python(read_toml(__package__, "friends.toml"))
