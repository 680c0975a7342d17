-- Messages on their way to phones.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    phone TEXT NOT NULL,  -- a digest: the URL is a secret, and stays out of the state and its backups
    title TEXT NOT NULL,
    body TEXT NOT NULL,
    urgent INTEGER NOT NULL
);
