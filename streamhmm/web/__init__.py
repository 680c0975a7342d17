"""The page: static files, and the JSON they ask for, served on threads of the daemon."""

from streamhmm.web.server import PageServer

__all__ = ["PageServer"]
