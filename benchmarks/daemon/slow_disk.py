"""slow_disk SECONDS MODULE ARGUMENT...: runs a module with every commit that writes made that much slower."""

import runpy
import sys
import time

from streamhmm.storage.database import Database

if __name__ == "__main__":
    delay, sys.argv = float(sys.argv[1]), sys.argv[2:]

    def commit_slowly(database, *outcome):
        super(Database, database).__exit__(*outcome)
        if delay and database.total_changes != getattr(database, "changes_seen", 0):
            database.changes_seen = database.total_changes
            time.sleep(delay)

    Database.__exit__ = commit_slowly
    runpy.run_module(sys.argv[0], run_name="__main__")
