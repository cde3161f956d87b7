"""The embedded store."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from eventsourcing.application import Application
from eventsourcing.persistence import StoredEvent

from starledger.domain.match.aggregate import project
from starledger.domain.match.events import Event
from starledger.domain.refusal import Code, Refusal
from starledger.infra.data_folder import CannotStart
from starledger.infra.store.database import Conflict, Write
from starledger.infra.store.matches import SNAPSHOT_EVERY, MatchStore, Remembered
from starledger.infra.store.sqlite import SQLiteDatabase
from tests.support.matches import MAPPER, Sample


@pytest.fixture
async def database(tmp_path):
    async with SQLiteDatabase.open(tmp_path / "store.db") as database:
        yield database


async def store_whole_match(store):
    sample = Sample("race")
    await store.append(sample.match, sample.events)
    while not sample.match.has_ended:
        event = sample.step()
        await store.append(sample.match, [event])
    return sample


async def test_loading_through_snapshots_equals_a_full_replay_at_every_version(database):
    store = MatchStore(database)
    sample = await store_whole_match(store)
    replayed = None
    for event in sample.events:
        replayed = project(replayed, [event])
        assert await store.load(sample.match.id, replayed.version) == replayed
    (latest,) = await database.snapshot(sample.match.id, None)
    assert 0 <= sample.match.version - latest.originator_version < SNAPSHOT_EVERY


async def test_the_librarys_own_application_opens_the_store(database, tmp_path):
    class Reader(Application):
        is_snapshotting_enabled = True

        def construct_mapper(self):
            return MAPPER

    sample = await store_whole_match(MatchStore(database))
    reader = Reader({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(tmp_path / "store.db")})
    assert reader.repository.get(sample.match.id, projector_func=project) == sample.match
    assert len(list(reader.snapshots.get(sample.match.id))) == sample.match.version // SNAPSHOT_EVERY
    assert reader.recorder.max_notification_id() == sample.match.version


async def test_writes_share_a_commit_and_one_conflict_does_not_fail_its_group(database, monkeypatch):
    store, commits, commit = MatchStore(database), [], database._writer.commit
    monkeypatch.setattr(database._writer, "commit", lambda: commits.append(commit()))
    samples = [Sample("dice", seed=seed) for seed in (0, 1, 2, 1, 3)]
    appends = [store.append(s.match, s.events, Remembered(f"key {n}", "", n)) for n, s in enumerate(samples)]

    outcomes = await asyncio.gather(*appends, return_exceptions=True)

    assert [type(outcome) for outcome in outcomes] == [type(None)] * 3 + [Conflict, type(None)]
    assert len(commits) == 1
    assert await store.unpublished() == {sample.match.id: 1 for sample in samples}
    assert await store.remembered(samples[3].match.id, "key 3") is None


async def test_an_event_is_not_kept_if_its_request_key_is_taken(database):
    store, sample = MatchStore(database), Sample("dice")
    await store.append(sample.match, sample.events, Remembered("key", "", 1))
    version = sample.match.version
    with pytest.raises(Conflict):
        await store.append(sample.match, [sample.step()], Remembered("key", "", 2))
    assert (await store.load(sample.match.id)).version == version


async def test_a_full_disk_is_refused_cleanly_and_writing_resumes(database):
    store, sample = MatchStore(database), Sample("race")
    database._cursor.execute("PRAGMA max_page_count = 1")
    with pytest.raises(Refusal, match="disk is full") as caught:
        await store.append(sample.match, sample.events)
    assert (caught.value.code, await store.load(sample.match.id)) == (Code.UNAVAILABLE, None)
    database._cursor.execute("PRAGMA max_page_count = 100000")
    await store.append(sample.match, sample.events)
    assert await store.load(sample.match.id) == sample.match


async def test_a_lingering_write_is_stored_by_itself(database):
    await database.write(Write([("INSERT INTO players VALUES ($1, $2, NULL)", "id", "Ada $1 '")], urgent=False))
    assert [tuple(row) for row in await database.fetch("SELECT name FROM players")] == [("Ada $1 '",)]


class Renamed(Event, frozen=True):
    TOPIC = "test.renamed"
    class_version = 3
    title: str
    seats: list[int]

    @staticmethod
    def upcast_v1_v2(state):
        state["title"] = state.pop("name")

    @staticmethod
    def upcast_v2_v3(state):
        state["seats"] = [state.pop("seat")]


def test_an_old_event_is_upcast_step_by_step_and_a_newer_one_refused():
    old = StoredEvent(Sample("dice").match.id, 7, "test.renamed", b'{"class_version":1,"at":"","name":"x","seat":2}')
    event = MAPPER.to_domain_event(old)
    assert (event.title, event.seats, event.originator_version) == ("x", [2], 7)
    for newer in (replace(old, state=b'{"class_version":4}'), replace(old, topic="seat.teleported")):
        with pytest.raises(Refusal, match="newer starledger"):
            MAPPER.to_domain_event(newer)


async def test_a_store_from_a_newer_release_is_not_touched(tmp_path):
    with closing(sqlite3.connect(tmp_path / "store.db")) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(CannotStart, match="newer starledger"):
        async with SQLiteDatabase.open(tmp_path / "store.db"):
            pass
