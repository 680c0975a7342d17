CREATE TABLE journal (
    id INTEGER PRIMARY KEY,               -- orders rows with equal times
    time REAL NOT NULL,                   -- the time in effect
    sensor TEXT NOT NULL,
    value INTEGER,                        -- 1 or 0 before invert; NULL for unavailable
    inverted INTEGER NOT NULL DEFAULT 0,  -- whether invert applies to the value
    received REAL,                        -- by the system clock; NULL for imported rows
    receipt INTEGER                       -- recognises the message if the broker sends it again
);
CREATE INDEX journal_by_time ON journal (time);
