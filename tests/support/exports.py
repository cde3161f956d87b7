"""Exports of sample matches, honest and forged."""

import io
import json
from types import SimpleNamespace
from uuid import UUID

import orjson

from starledger.domain.audit.export import header_of, read_lines
from starledger.domain.audit.signatures import Signer
from starledger.domain.audit.verify import verify
from starledger.domain.match.chain import event_line, first_link, next_link
from tests.support.matches import GAMES

SIGNER = Signer(bytes(range(32)))


def export_of(sample):
    """Line n is event n: line 0 is the header, and the last line the head of a match that has ended."""
    events = [event_line(event.originator_version, event.TOPIC, event.stored_state()) for event in sample.events]
    head = [SIGNER.head(sample.match)] if sample.match.has_ended else []
    return orjson.loads(orjson.dumps([header_of(sample.match.id), *events, *head]))


def as_text(lines):
    return "".join(json.dumps(line, ensure_ascii=False, separators=(",", ":")) + "\n" for line in lines)


def report_on(lines, games=GAMES, **arguments):
    return verify(read_lines(io.StringIO(lines if isinstance(lines, str) else as_text(lines))), games, **arguments)


def verdict(lines, **arguments):
    """The first bad event, integrity and legality."""
    report = report_on(lines, **arguments)
    assert report["sound"] == (report["failure"] is None)
    return report["failure"] and report["failure"]["version"], report["integrity"], report["legality"]


def forged(lines, signer=SIGNER):
    """What someone who holds the signing key makes of edited lines: new versions, a new chain and a new head."""
    header, *events, _ = json.loads(json.dumps(lines))
    match_id = UUID(header["match"])
    link = first_link(match_id)
    for version, event in enumerate(events, 1):
        event["version"] = version
        link = event["link"] = next_link(events[0]["seed"], link, event)
    return [header, *events, signer.head(SimpleNamespace(name=str(match_id), version=len(events), link=link))]


def facts_in(lines, kind):
    """Each fact of that kind, after the version of its event."""
    return [(line["version"], fact) for line in lines for fact in line.get("facts", []) if fact["fact"] == kind]


def places_in(value, path=()):
    """The path to every value inside a JSON value."""
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, member in members:
        yield (*path, key)
        yield from places_in(member, (*path, key))
