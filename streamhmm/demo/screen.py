"""The demo on a terminal. It fits 80 by 24, and uses more room where there is some."""

from collections.abc import Iterable
from datetime import datetime
from itertools import groupby

from rich.console import Group
from rich.live import Live
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from streamhmm.demo.stage import Stage
from streamhmm.demo.watching import CELL, Picture
from streamhmm.home import MINUTE

_COLOURS = {
    "sleeping": "#7278e6",
    "away": "#6f9ab5",
    "cooking": "#ee8a35",
    "toileting": "#d45fae",
    "showering": "#2fa8e8",
    "grooming": "#d4ad20",
    "relaxing": "#4cb286",
    "idle": "#a59b88",
}
_ACCENT = "#8388ee"
_GREY = "#8a8a8a"
_MAX_WIDTH = 120
_ROWS_BESIDES_NEWS = 20
_MAX_NEWS_ROWS = 12


class Screen:
    def __init__(self, stage: Stage, address: str, live: Live) -> None:
        self._sensors = stage.config.home.sensors
        self._zone = stage.config.home.zone
        self._address = address
        self._live = live

    def show(self, picture: Picture) -> None:
        width, height = min(self._live.console.width, _MAX_WIDTH), self._live.console.height
        left = width // 2
        panels = Table.grid()
        panels.add_row(self._sensor_panel(picture, left), self._belief_panel(picture, width - left))
        day = self._day_panel(picture, width, min(max(height - _ROWS_BESIDES_NEWS, 1), _MAX_NEWS_ROWS))
        self._live.update(Group(self._heading(picture, width), panels, day), refresh=True)

    def _heading(self, picture: Picture, width: int) -> Table:
        heading = Table.grid(expand=True)
        heading.width = width
        heading.add_column(no_wrap=True)
        heading.add_column(justify="right", no_wrap=True)
        heading.add_row(
            Text.assemble((" streamhmm", "bold"), "  A ", ("simulated", "bold"), " home, played at speed"),
            Text(f"{datetime.fromtimestamp(picture.belief.time, self._zone):%A %H:%M}", "bold"),
        )
        link = (self._address, f"bold underline link {self._address}")
        heading.add_row(
            Text.assemble(" Its page, with weeks of history: ", link), Text("Ctrl-C stops", "dim")
        )
        return heading

    def _sensor_panel(self, picture: Picture, width: int) -> Panel:
        room = max(width - 21, 1)
        cells = list(picture.cells)[-room:]
        rows = [
            Text.assemble(
                (f"● {name:15}", f"bold {_ACCENT}") if name in picture.on else f"○ {name:15}",
                *_runs(("■", _ACCENT) if name in cell.on else ("·", "dim") for cell in cells),
            )
            for name in self._sensors
        ]
        return _panel(f"Sensors, the last {room * CELL / MINUTE:.0f} minutes", rows, width, len(rows))

    def _belief_panel(self, picture: Picture, width: int) -> Panel:
        belief, room = picture.belief, max(width - 20, 1)
        rows = []
        for activity, chance in belief.posterior.items():
            style, filled = (
                f"bold {_colour(activity)}" if activity == belief.activity else "dim",
                round(chance * room),
            )
            bar = ("━" * filled, _colour(activity)), ("─" * (room - filled), "dim")
            rows.append(Text.assemble((f"{activity:11}", style), *bar, (f"{chance:5.0%}", style)))
        rows += [Text(), *(Text(f"· {reason}") for reason in belief.reasons)]
        name = Text(belief.activity, f"bold {_colour(belief.activity)}")
        return _panel("Now: ", rows, width, len(self._sensors), name)

    def _day_panel(self, picture: Picture, width: int, news_rows: int) -> Panel:
        cells = list(picture.cells)[-max(width - 15, 1) :]
        rows = [
            _ribbon("recognised", (cell.believed for cell in cells)),
            _ribbon("simulated", (cell.simulated for cell in cells)),
        ]
        for news in list(picture.news)[::-1][:news_rows]:
            when = f"{datetime.fromtimestamp(news.time, self._zone):%H:%M}      "
            rows.append(
                Text.assemble((when, "dim"), (news.subject, f"bold {_colour(news.subject)}"), f" {news.text}")
            )
        return _panel("Activities", rows, width, 2 + news_rows)


def _panel(title: str, rows: Iterable[Text], width: int, height: int, *ending: Text) -> Panel:
    lines = Text("\n", no_wrap=True, overflow="ellipsis").join(rows)
    heading = Text.assemble((title, "bold default"), *ending)
    return Panel(lines, title=heading, title_align="left", border_style=_GREY, width=width, height=height + 2)


def _ribbon(name: str, activities: Iterable[str]) -> Text:
    return Text.assemble((f"{name:11}", "dim"), *_runs(("▆", _colour(activity)) for activity in activities))


def _runs(marks: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Equal neighbours share one escape sequence, which keeps a slow link up to speed."""
    return [(mark * len(list(run)), style) for (mark, style), run in groupby(marks)]


def _colour(activity: str) -> str:
    return _COLOURS.get(activity, _GREY)
