"""The hash chain over a match's events (docs/export.md)."""

import hashlib
import hmac
from collections.abc import Mapping
from typing import Any, TypeVar
from uuid import UUID

import orjson

from starledger.domain.match.events import Event

AnyEvent = TypeVar("AnyEvent", bound=Event)


def canonical(value: Any) -> bytes:
    """RFC 8785, as long as keys are ASCII and there are no floats."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS | orjson.OPT_STRICT_INTEGER)


def first_link(match_id: UUID) -> str:
    return hashlib.sha256(f"starledger chain 1 {match_id}".encode()).hexdigest()


def next_link(seed: str, previous: str, line: Mapping[str, Any]) -> str:
    """Salted, or a seat could find a secret choice by hashing the few possibilities."""
    salt = hmac.digest(bytes.fromhex(seed), f"salt {line['version']}".encode(), "sha256")
    body = canonical({key: value for key, value in line.items() if key != "link"})
    return hashlib.sha256(bytes.fromhex(previous) + salt + body).hexdigest()


def event_line(version: int, topic: str, state: Mapping[str, Any]) -> dict[str, Any]:
    """An event as an export has it. The state is as first stored, never upcast, so that its link holds for good."""
    return {"version": version, "topic": topic, **state}


def linked(event: AnyEvent, seed: str, previous: str) -> AnyEvent:
    line = event_line(event.originator_version, event.TOPIC, event.stored_state())
    return event.model_copy(update={"link": next_link(seed, previous, line)})
