"""Events to bytes and back. The library's own mapper neither encodes nor validates pydantic models."""

from typing import Any
from uuid import UUID

import orjson
from eventsourcing.persistence import JSONTranscoder, Mapper, StoredEvent
from eventsourcing.utils import TopicError, resolve_topic

from starledger.domain.match.events import Stored
from starledger.domain.refusal import Code, Refusal


class EventMapper(Mapper[UUID]):
    def __init__(self) -> None:
        super().__init__(JSONTranscoder())

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        state = domain_event.model_dump(exclude={"originator_id", "originator_version"})
        state["class_version"] = domain_event.class_version
        encoded = orjson.dumps(state, option=orjson.OPT_SORT_KEYS)
        return StoredEvent(domain_event.originator_id, domain_event.originator_version, domain_event.TOPIC, encoded)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        state = orjson.loads(stored_event.state)
        version = state.pop("class_version")
        try:
            kind: type[Stored] | None = resolve_topic(stored_event.topic)
        except TopicError:
            kind = None
        if kind is None or version > kind.class_version:
            raise Refusal(Code.NEWER_MATCH, "This match was stored by a newer starledger. The server must be upgraded.")
        for old in range(version, kind.class_version):
            getattr(kind, f"upcast_v{old}_v{old + 1}")(state)
        state.update(originator_id=stored_event.originator_id, originator_version=stored_event.originator_version)
        return kind.model_validate(state)
