CREATE TABLE models (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time REAL NOT NULL,
    replaced INTEGER,       -- the model in use until then; NULL for the starting model
    content BLOB NOT NULL,
    trial BLOB NOT NULL     -- the same model as it faced the gate, ignorant of the held-out days
);
-- The last row says which model is in use.
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    time REAL NOT NULL,     -- by the system clock
    outcome TEXT NOT NULL,
    reason TEXT NOT NULL,
    model_id INTEGER,       -- in use afterwards; NULL for the starting model
    journal_end REAL,       -- with `teaching`, the evidence on which that model was put to use
    teaching INTEGER        -- NULL where the model in use stayed
);
