CREATE TABLE documents (
    name TEXT PRIMARY KEY,
    content BLOB NOT NULL
);
