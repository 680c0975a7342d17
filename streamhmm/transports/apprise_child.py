"""The child that `phones` starts: reads a URL and notices, and prints the id of each that is delivered."""

import json
import sys

BAD_URL = 3
REFUSED = 4
MAX_FAILURES = 2  # one notice that is always refused must not hold up the rest


def main() -> int:
    from apprise import Apprise, AppriseAsset, NotifyFormat, NotifyType

    url, notices = json.loads(sys.stdin.readline())
    phone = Apprise(asset=AppriseAsset(app_id="streamhmm", app_desc="streamhmm", async_mode=False))
    if not phone.add(url):
        return BAD_URL
    failures = 0
    for number, title, body, urgent in notices:
        kind = NotifyType.WARNING if urgent else NotifyType.INFO
        # Declared as text, names are escaped for the services that take markup.
        if phone.notify(body, title, notify_type=kind, body_format=NotifyFormat.TEXT):
            print(number, flush=True)
        elif (failures := failures + 1) == MAX_FAILURES:
            break
    return REFUSED if failures else 0


if __name__ == "__main__":
    sys.exit(main())
