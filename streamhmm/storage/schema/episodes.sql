CREATE TABLE episodes (
    start REAL PRIMARY KEY,
    "end" REAL,  -- NULL while it lasts
    activity TEXT NOT NULL,
    confidence REAL NOT NULL,
    reasons TEXT NOT NULL  -- a JSON list
) WITHOUT ROWID;
