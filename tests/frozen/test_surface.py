"""Programs are written against surface.txt. A change that fails here breaks them: mend the change, not the record."""

import pytest

from tests.frozen.surface import RECORD, breaks, surface


async def test_nothing_public_has_gone_or_needs_more(server):
    present = await surface(server)
    assert list(breaks(RECORD.read_text("utf-8"), present)) == []


@pytest.mark.parametrize(
    ("present", "cause"),
    [
        ("f(a, b?, *, c?) -> x", None),
        ("g\nf(a?, b?, c?, d?, *, e?) -> w, x", None),
        ("g(a, b?, *, c?) -> x", "f is gone"),
        ("f(a, b?) -> x", "f has lost c"),
        ("f(a, b?, *, c?) -> y", "f has lost x"),
        ("f(a, b, *, c?) -> x", "f needs b"),
        ("f(a, b?, *, c?, d) -> x", "f needs d"),
        ("f(a, d?, b?, *, c?) -> x", "f takes its arguments in other places"),
        ("f(a, *, b?, c?) -> x", "f takes its arguments in other places"),
    ],
)
def test_additions_pass_and_each_kind_of_break_is_named(present, cause):
    assert list(breaks("f(a, b?, *, c?) -> x", present)) == ([cause] if cause else [])
