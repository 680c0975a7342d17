"""The state: one SQLite file, with a module and a file in schema/ for each table."""
