"""The demo as plain lines, for a pipe or a log."""

from datetime import datetime

from streamhmm.demo.stage import Stage
from streamhmm.demo.watching import Picture

_SHOWN_CHANCES = 3


class Lines:
    def __init__(self, stage: Stage, introduction: list[str]) -> None:
        self._zone = stage.config.home.zone
        self._introduction = introduction
        self._activity = ""

    def show(self, picture: Picture) -> None:
        belief = picture.belief
        ranked = sorted(belief.posterior.items(), key=lambda pair: -pair[1])[:_SHOWN_CHANCES]
        posterior = ", ".join(f"{activity} {chance:.0%}" for activity, chance in ranked)
        rows = [(time, "sensor", f"{sensor} {state}") for time, sensor, state in picture.changes]
        if rows or belief.activity != self._activity:
            rows.append((belief.time, "posterior", posterior))
        rows += [(belief.time, news.kind, f"{news.subject} {news.text}") for news in picture.fresh]
        lines = [
            f"{datetime.fromtimestamp(time, self._zone):%a %H:%M:%S}  {kind:9}  {text}"
            for time, kind, text in rows
        ]
        for line in (*self._introduction, *lines):
            print(line, flush=True)
        self._activity, self._introduction = belief.activity, []
