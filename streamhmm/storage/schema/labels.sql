-- A later row wins where two overlap, so deleting a row undoes it.
CREATE TABLE labels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    start REAL NOT NULL,
    "end" REAL NOT NULL CHECK ("end" > start),
    activity TEXT NOT NULL
);
CREATE INDEX labels_by_end ON labels ("end");
