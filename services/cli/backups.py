"""Copying and verifying whole stores. A backup is an SQLite store, whichever kind it was taken from."""

import shutil
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

from starledger.domain.audit.export import NotAnExport, header_of
from starledger.domain.audit.verify import verify
from starledger.domain.refusal import Code, Refusal
from starledger.infra.data_folder import CannotStart, hold_data_folder
from starledger.infra.games import installed_games
from starledger.infra.store.database import Database
from starledger.infra.store.matches import MatchStore
from starledger.infra.store.opening import open_database
from starledger.infra.store.outbox import Outbox
from starledger.infra.store.sqlite import SQLiteDatabase

FAULTS_NAMED = 10


async def back_up(file: Path, data: Path, url: str | None) -> str:
    if file.exists():
        raise CannotStart(f"{file} exists already. Name a new file.")
    try:
        # It gets its name only when it is whole.
        with TemporaryDirectory(dir=file.parent) as scratch:
            partial = Path(scratch, file.name)
            async with open_database(data, url, create=False) as source, SQLiteDatabase.open(partial) as copy:
                await copy.load(source.dump())
                summary = await _summary(copy)
            partial.rename(file)
    except OSError as error:
        raise CannotStart(f"{file} cannot be written: {error.strerror}.") from None
    return f"Backed up {summary} to {file}."


async def restore(file: Path, data: Path, url: str | None) -> str:
    with TemporaryDirectory() as scratch, nullcontext() if url else hold_data_folder(data):
        # Opening a store migrates it, and the backup must stay as it is.
        async with SQLiteDatabase.open(shutil.copyfile(file, Path(scratch, file.name))) as source:
            if not await source.fetch("SELECT 1 FROM signing_keys UNION ALL SELECT 1 FROM stored_events LIMIT 1"):
                raise CannotStart(f"{file} is not a backup of a starledger store.")
            async with open_database(data, url) as target:
                return f"Restored {await _fill(target, source)}"


async def move(data: Path, url: str) -> str:
    async with open_database(data, None, create=False) as source:
        with hold_data_folder(data):
            async with open_database(data, url) as target:
                return f"Copied {await _fill(target, source)} {data} is left as it was."


async def check(data: Path, url: str | None) -> str:
    async with open_database(data, url, create=False) as database:
        return await _verify_all(database)


async def _summary(database: Database) -> str:
    sql = "SELECT (SELECT COUNT(*) FROM stored_events), (SELECT COUNT(*) FROM players)"
    ((events, players),) = await database.fetch(sql)
    return f"{events} events and {players} players"


async def _fill(target: Database, source: Database) -> str:
    if await target.fetch("SELECT 1 FROM players UNION ALL SELECT 1 FROM stored_events LIMIT 1"):
        raise CannotStart("The store to be filled has players or matches of its own. Name an empty one.")
    await target.load(source.dump())
    # News that was on the bus at the time of the copy never reaches these read models.
    await Outbox(target).refill()
    return f"{await _summary(source)}. {await _verify_all(target)}"


async def _verify_all(database: Database) -> str:
    store, count, after, faults = MatchStore(database), 0, None, []
    while matches := await database.matches(after):
        for match in matches:
            if fault := await _fault_in(store, database, match):
                faults.append(f"match {match}: {fault}")
        count, after = count + len(matches), matches[-1]
    if faults:
        raise Refusal(
            Code.INTERNAL, f"{len(faults)} of {count} matches do not verify: {'; '.join(faults[:FAULTS_NAMED])}."
        )
    return "Its one match verifies." if count == 1 else f"All {count} matches verify."


async def _fault_in(store: MatchStore, database: Database, match: UUID) -> str | None:
    """A match that is still running has no head, and is checked as far as it goes."""
    (version,) = await database.versions([match])
    head = await store.head(match)
    lines = await store.export_lines(match, 0, head["version"] if head else version)
    try:
        report = verify(iter([header_of(match), *lines, *([dict(head)] if head else [])]), installed_games())
    except NotAnExport as cause:
        return str(cause)
    failure = report["failure"]
    if failure is None or (report["status"] in ("open", "running") and failure["version"] > version):
        return None
    return f"event {failure['version']}: {failure['cause']}"
