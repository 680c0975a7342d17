CREATE TABLE alerts (
    time REAL NOT NULL,
    kind TEXT NOT NULL,
    message TEXT NOT NULL,
    subject TEXT NOT NULL,
    cleared REAL,  -- NULL while it is active
    outcome TEXT NOT NULL,
    PRIMARY KEY (time, kind, subject)
) WITHOUT ROWID;
CREATE INDEX active_alerts ON alerts (time) WHERE cleared IS NULL;
CREATE TABLE silences (
    start REAL NOT NULL,
    "end" REAL NOT NULL,
    kind TEXT  -- NULL pauses every alert about the person
);
