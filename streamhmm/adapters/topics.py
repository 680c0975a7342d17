"""What a broker accepts in a subscription."""

import re
import unicodedata

# A wildcard takes a whole level, and # the last one.
_TOPIC_FILTER = re.compile(r"((\+|[^/+#]*)/)*(\+|#|[^/+#]*)")
_MAX_LENGTH = 1000
_MAX_LEVELS = 200  # Mosquitto's limit


def check_topic_filter(topic: str) -> None:
    # A broker hangs up on a filter that it refuses, which would silence every other sensor too.
    fits = 0 < len(topic) <= _MAX_LENGTH and topic.count("/") < _MAX_LEVELS
    if not fits or any(map(_is_forbidden, topic)) or not _TOPIC_FILTER.fullmatch(topic):
        raise ValueError(f"{topic!r} is not an MQTT topic")


def _is_forbidden(character: str) -> bool:
    code = ord(character)
    is_noncharacter = 0xFDD0 <= code <= 0xFDEF or code & 0xFFFE == 0xFFFE
    return is_noncharacter or unicodedata.category(character) == "Cc"
