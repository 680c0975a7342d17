-- The stretches of the journal that came from files. They never overlap.
CREATE TABLE imported (
    start REAL PRIMARY KEY,
    "end" REAL NOT NULL,
    sensors TEXT NOT NULL  -- a JSON list
) WITHOUT ROWID;
