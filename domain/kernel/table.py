"""The table as the rules use it: each change becomes a fact with its audience."""

from collections.abc import Sequence
from typing import Any, TypeVar

from starledger._core import BareTable
from starledger.domain.kernel.audience import EVERYONE, NO_ONE, READER, Audience, SeenBy, only
from starledger.domain.kernel.draws import dice_stream
from starledger.domain.kernel.layout import Attribute, Die, Zone
from starledger.domain.kernel.position import Position

T = TypeVar("T")


def piece_audience(position: Position, zone: Zone, piece: str) -> Audience:
    if zone.open_top and position.zones[zone.key][-1] == piece:
        return EVERYONE
    return zone.audience | position.peeks.get(piece, NO_ONE)


class Table(BareTable):
    """`_core.pyi` lists its commonest methods, which are in `rust_core`."""

    def attribute(self, piece: str, attribute: Attribute[T]) -> T:
        value: T = self.position.attributes.get(piece, {}).get(attribute.name, attribute.default)
        return value

    def mark(self, piece: str, zone: Zone, attribute: Attribute[T], value: T) -> None:
        known = piece_audience(self.position, zone, piece)
        seen = known if attribute.seen_by is None else attribute.seen_by.audience(zone.seat)
        self._record(
            {
                "fact": "marked",
                "piece": piece,
                "zone": zone.key,
                "attribute": attribute.name,
                "value": value,
                "known": known,
                "seen": seen,
            },
            zone,
        )

    def create(self, pieces: Sequence[str], zone: Zone) -> None:
        self._record({"fact": "created", "pieces": list(pieces), "zone": zone.key, "seen": zone.audience}, zone)
        self._open_top(zone)

    def destroy(self, pieces: Sequence[str], zone: Zone) -> None:
        self._record({"fact": "destroyed", "pieces": list(pieces), "zone": zone.key, "seen": zone.audience}, zone)
        self._open_top(zone)

    def shuffle(self, zone: Zone) -> None:
        if not self[zone]:
            return
        draw = self.position.draws.get(zone.key, 0)
        pieces = self._draws.shuffle(zone.key, draw, self[zone])
        seen = zone.audience
        self._record({"fact": "shuffled", "pieces": pieces, "zone": zone.key, "draw": draw, "seen": seen}, zone, seen)
        self._open_top(zone)

    def show(self, pieces: Sequence[str], zone: Zone, seat: int | None = None) -> None:
        """Lets one seat, or everyone, see pieces until they are shuffled or go to a zone that only its owner sees."""
        audience = EVERYONE if seat is None else only(seat)
        for piece in pieces:
            learned = audience & ~piece_audience(self.position, zone, piece)
            self._show(piece, zone, audience, peek=audience | self.position.peeks.get(piece, NO_ONE), learned=learned)

    def read_out(self, piece: str, zone: Zone, key: str, /, **args: Any) -> None:
        """A note that tells everyone a part of a hidden piece. It is a reveal, and a fork leaves the piece in place."""
        self._show(piece, zone, READER, peek=self.position.peeks.get(piece, NO_ONE), learned=EVERYONE)
        self.note(key, **args)

    def roll(self, die: Die, count: int = 1, *, seat: int | None = None, secret: bool = False) -> list[Any]:
        stream = dice_stream(seat)
        draw = self.position.draws.get(stream, 0)
        results = self._draws.roll(stream, draw, len(die.faces), count)
        seen = (SeenBy.OWNER if secret else SeenBy.EVERYONE).audience(seat)
        self._record(
            {
                "fact": "rolled",
                "seat": seat,
                "stream": stream,
                "draw": draw,
                "die": die.name,
                "faces": list(die.faces),
                "results": results,
                "seen": seen,
            },
            learned=seen,
        )
        return [die.faces[result] for result in results]

    def _move_singly(self, pieces: list[str], source: Zone, zone: Zone, bottom: bool, reveals: bool) -> None:
        """`move` comes here when pieces may differ in who sees them."""
        tops = self.top(source), self.top(zone)
        # All leave at once, so a piece is not exposed by the one above it going first.
        for piece, before in [(piece, piece_audience(self.position, source, piece)) for piece in pieces]:
            self._move([piece], source, zone, bottom, before, reveals)
            # An owner can mix their pieces unseen, so nobody else can follow one further.
            if zone.seen_by is SeenBy.OWNER and piece in self.position.peeks:
                self._show(piece, zone, NO_ONE, peek=NO_ONE)
        for pile, top in dict(zip((source, zone), tops, strict=True)).items():
            if self.top(pile) != top:
                self._open_top(pile)

    def _open_top(self, zone: Zone) -> None:
        if zone.open_top:
            for piece in self.top(zone):
                peek = self.position.peeks.get(piece, NO_ONE)
                self._show(piece, zone, EVERYONE, peek=peek, learned=~(zone.audience | peek))

    def _show(self, piece: str, zone: Zone, seen: Audience, *, peek: Audience, learned: Audience = NO_ONE) -> None:
        self._record({"fact": "shown", "pieces": [piece], "zone": zone.key, "peek": peek, "seen": seen}, None, learned)
