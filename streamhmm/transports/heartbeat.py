"""Visits a URL, so that an outside service notices when the visits stop."""

from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from pydantic import SecretStr

MAX_SECONDS = 20


def beat(url: SecretStr) -> str:
    """What went wrong, if anything, in words that give away nothing of the URL."""
    try:
        urlopen(
            Request(url.get_secret_value(), headers={"User-Agent": "streamhmm"}), timeout=MAX_SECONDS
        ).close()
    except HTTPError as error:
        return f"its server answered with status {error.code}"
    except (OSError, HTTPException, ValueError):
        return "its server could not be reached"
    return ""
