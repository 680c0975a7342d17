CREATE TABLE skips (
    day TEXT PRIMARY KEY,  -- an ISO date, in the home's zone
    reason TEXT NOT NULL
) WITHOUT ROWID;
