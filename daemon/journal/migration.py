"""Journals of format 1: bringing one to the current format, and reading one without changing it."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from shotline.daemon.journal.database import schema
from shotline.daemon.pipeline.drift import basis_of, drift_key
from shotline.daemon.protocol.wire import unpack
from shotline.instruments.description import Instrument

PLAUSIBLE_TIME = 1e9
"""A sender's clock that is earlier than this, in 2001, was never set."""

_FILL = """
UPDATE journal SET backlog = (SELECT count(*) FROM jobs WHERE result IS NULL);
UPDATE state SET value = json_set(value, '$.up_to', (SELECT coalesce(max(seq), 0) FROM results))
    WHERE key = 'counts' AND json_valid(value);
UPDATE results SET source = field(body, 'source'), burst = field(body, 'burst');
INSERT OR IGNORE INTO frame_flags SELECT source, burst, value, seq FROM results, json_each(flag_list(body))
    WHERE results.type IN ('shot', 'dark');
INSERT INTO search_terms SELECT seq, casefold(target), casefold(bursts.source),
    flags(body) || ' ' || coalesce(
    (SELECT group_concat(flag, ' ') FROM frame_flags f
        WHERE f.source = results.source AND f.burst = results.burst), ''
) FROM bursts JOIN results USING (seq);
DELETE FROM frame_flags WHERE (source, burst) IN (
    SELECT source, burst FROM results WHERE type = 'burst' AND NOT instr(flags(body), 'incomplete')
);
UPDATE search_terms SET flags = flags || ' ' || sampled.raised FROM (
    SELECT max(iif(type = 'burst', seq, 0)) AS own, group_concat(flags(body), ' ') AS raised FROM results
    WHERE type IN ('burst', 'posterior') GROUP BY source, burst, field(body, 'time')
) AS sampled WHERE seq = sampled.own;
UPDATE frames SET received = plausible(field(body, 'time'))
    WHERE (stream, seq) IN (SELECT stream, last_message FROM bursts) OR id = (SELECT max(id) FROM frames);
DELETE FROM state WHERE key = 'marks';
UPDATE OR IGNORE state SET key = renamed.new FROM (
    SELECT drift_key(content, source, 1) AS old, drift_key(content, source, 0) AS new
    FROM bursts JOIN assets ON digest = instrument WHERE seq IN (SELECT max(seq) FROM bursts GROUP BY source)
) AS renamed WHERE key = renamed.old;
PRAGMA user_version = 2;
"""

_VIEW = """
CREATE TEMP VIEW results AS
    SELECT *, field(body, 'source') AS source, field(body, 'burst') AS burst FROM main.results;
CREATE TEMP VIEW frames AS SELECT *, NULL AS size FROM main.frames;
CREATE TEMP VIEW journal AS
    SELECT *, (SELECT count(*) FROM jobs WHERE result IS NULL) AS backlog FROM main.journal;
CREATE TEMP TABLE signatures (seq, source, basis, signature, distance, replaced_by);
"""


def upgrade(db: sqlite3.Connection) -> None:
    """In one transaction, so a crash leaves the journal as it was.

    Format 1 did not note when frames came. The last of each burst is dated by its sender's clock.
    """
    now = time.time()

    def plausible(sent: object) -> float:
        return sent if isinstance(sent, int | float) and PLAUSIBLE_TIME < sent < now else now

    db.create_function("field", 2, _field)
    db.create_function("drift_key", 3, _drift_key)
    db.create_function("casefold", 1, str.casefold)
    db.create_function("flags", 1, lambda packed: " ".join(_flags(packed)))
    db.create_function("flag_list", 1, lambda packed: json.dumps(_flags(packed)))
    db.create_function("plausible", 1, plausible)
    with db:
        db.executescript(f"BEGIN IMMEDIATE; {'; '.join(_additions(db))}; {_FILL} COMMIT;")


def _additions(db: sqlite3.Connection) -> Iterator[str]:
    """The statements that add what schema.sql has and the journal lacks."""
    with closing(sqlite3.connect(":memory:")) as current:
        current.executescript(schema())
        present = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        for name, statement in current.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL"):
            if name not in present:
                yield statement
                continue
            query = 'SELECT name, type, "notnull", dflt_value FROM pragma_table_info(?)'
            known = len(db.execute(query, (name,)).fetchall())
            for column, kind, required, default in current.execute(query, (name,)).fetchall()[known:]:
                constraint = f"NOT NULL DEFAULT {default}" if required else ""
                yield f"ALTER TABLE {name} ADD COLUMN {column} {kind} {constraint}"


def view_as_current(db: sqlite3.Connection) -> None:
    """Give this connection alone the columns that readers ask for."""
    db.create_function("field", 2, _field)
    db.executescript(_VIEW)


def _drift_key(description: bytes, source: str, by_name: bool) -> str | None:
    """Format 1 kept a source's drift by the name of its last burst's instrument, and not by its basis."""
    try:
        instrument = Instrument.model_validate_json(description)
    except ValueError:
        return None
    return drift_key(instrument.name if by_name else basis_of(instrument), source)


def _flags(packed: bytes) -> list[str]:
    try:
        return [str(flag) for flag in unpack(packed).get("flags", ())]
    except (ValueError, TypeError):
        return []


def _field(packed: bytes, key: str) -> Any:
    """None for what SQLite could not hold, as the field of a rejected message may be."""
    try:
        value = unpack(packed).get(key)
    except (ValueError, TypeError):
        return None
    return value if isinstance(value, str | float) else None
