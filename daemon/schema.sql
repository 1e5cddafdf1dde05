-- One row: what tells this journal from any other, and how many jobs have no result yet.
CREATE TABLE journal (id TEXT NOT NULL, backlog INTEGER NOT NULL DEFAULT 0);

-- A row for each start of the daemon. Two copies of a journal share results only as far as they share runs.
CREATE TABLE runs (id TEXT NOT NULL, first_result INTEGER NOT NULL);

-- Every instrument description (JSON) and model file that was used, by the start of its SHA-256.
CREATE TABLE assets (digest TEXT PRIMARY KEY, content BLOB NOT NULL);

-- The instrument and the models (a JSON list of digests) in force from a frame and a result onwards.
CREATE TABLE setups (
    id INTEGER PRIMARY KEY,
    first_frame INTEGER NOT NULL,
    first_result INTEGER NOT NULL,
    instrument TEXT NOT NULL,
    models TEXT NOT NULL
);

-- `seq` is the last message taken. Until a burst is stopped, `start_seq` is its start message,
-- `start_result` the earliest that its results can be, and `start_drift` the drift that it began with (JSON).
-- `open` is 0 once it has had a result but may still go on. `opening` holds digests of the first messages,
-- `stop` its latest stop message, and `heard` when its last message came.
CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL,
    stream TEXT NOT NULL,
    seq INTEGER NOT NULL,
    start_seq INTEGER,
    start_result INTEGER,
    start_drift TEXT,
    open INTEGER NOT NULL,
    opening BLOB,
    stop BLOB,
    heard REAL,
    UNIQUE (source, stream)
);
CREATE INDEX open_streams ON streams (id) WHERE open;

-- The state (msgpack) of a stream's unstopped burst after the message `seq`, under the `setup` (a JSON list of
-- digests). The burst is rebuilt from it and the later messages.
CREATE TABLE snapshots (
    stream INTEGER PRIMARY KEY,
    seq INTEGER NOT NULL,
    setup TEXT NOT NULL,
    state BLOB NOT NULL
);

-- Every message of a stream, and when it came by the daemon's clock. Where `received` is NULL, it is no later than
-- that of the next row that has one. `body` is the message as it came, or a frame of `size` bytes that
-- journal/compression.py gives back byte for byte.
CREATE TABLE frames (
    id INTEGER PRIMARY KEY,
    stream INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    body BLOB NOT NULL,
    received REAL,
    size INTEGER,
    UNIQUE (stream, seq)
);

-- Every result, in msgpack, as it was published. `source` and `burst` repeat its fields of those names.
CREATE TABLE results (seq INTEGER PRIMARY KEY, type TEXT NOT NULL, body BLOB NOT NULL, source TEXT, burst TEXT);
CREATE INDEX rare_results ON results (type, seq) WHERE type NOT IN ('shot', 'dark');

-- A row for each burst, under the seq of its latest result. Its messages are `first_message` to `last_message`
-- of its stream, and its results lie from `first_result` on, among those of others. `clean` is its mean on the
-- instrument's grid as little-endian float32, or empty if that is made again from its one shot. `raw` is the seq
-- of its last good shot's message, or from format 1 that shot's active pixels as float32. Each is NULL if it had
-- none, or retention has deleted it.
CREATE TABLE bursts (
    seq INTEGER PRIMARY KEY,
    source TEXT NOT NULL,
    target TEXT NOT NULL,
    time REAL NOT NULL,
    stream INTEGER NOT NULL,
    first_message INTEGER NOT NULL,
    last_message INTEGER NOT NULL,
    first_result INTEGER NOT NULL,
    start_drift TEXT NOT NULL,
    instrument TEXT NOT NULL,
    clean BLOB,
    raw BLOB,
    UNIQUE (stream, first_message)
);

-- What a search looks through, apart from `bursts`, whose rows are too large to scan. `target` and `source` are
-- case-folded. `flags` are those of the burst and of its posteriors, with spaces between.
CREATE TABLE search_terms (
    seq INTEGER PRIMARY KEY,
    target TEXT NOT NULL,
    source TEXT NOT NULL,
    flags TEXT NOT NULL
);

-- The flags of the shots and darks of bursts that may still go on. They join the burst's search terms.
CREATE TABLE frame_flags (
    source TEXT NOT NULL,
    burst TEXT NOT NULL,
    flag TEXT NOT NULL,
    first_result INTEGER NOT NULL,
    PRIMARY KEY (source, burst, flag)
) WITHOUT ROWID;

-- What novelty remembers of the burst result `seq`. Those of one `source` and `basis` are compared. `distance` is
-- from the nearest earlier one, and `replaced_by` the burst's next result, if it went on.
CREATE TABLE signatures (
    seq INTEGER PRIMARY KEY,
    source TEXT NOT NULL,
    basis TEXT NOT NULL,
    signature BLOB NOT NULL,
    distance REAL NOT NULL,
    replaced_by INTEGER
);
CREATE INDEX histories ON signatures (source, basis, seq);

-- A posterior to compute, for the burst result `burst`. `result` is the seq of its result, once there is one.
-- `spectrum` is little-endian float64, or if the `header` has `from_frames`, a msgpack array of the stored messages
-- that it is made from. It is empty once retention has deleted it.
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY,
    burst INTEGER NOT NULL,
    header BLOB NOT NULL,
    model TEXT NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    result INTEGER,
    spectrum BLOB NOT NULL
);
CREATE INDEX jobs_of_bursts ON jobs (burst);
CREATE INDEX pending_jobs ON jobs (failures, id) WHERE result IS NULL;
CREATE TRIGGER job_added AFTER INSERT ON jobs WHEN new.result IS NULL
    BEGIN UPDATE journal SET backlog = backlog + 1; END;
CREATE TRIGGER job_finished AFTER UPDATE OF result ON jobs
    BEGIN UPDATE journal SET backlog = backlog + (new.result IS NULL) - (old.result IS NULL); END;
CREATE TRIGGER job_deleted AFTER DELETE ON jobs WHEN old.result IS NULL
    BEGIN UPDATE journal SET backlog = backlog - 1; END;

-- Small values in JSON: the counts of results, each source's drift, the alarms and the last swap.
-- The counts are of the results `up_to` a seq, after which there are only shots.
CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
