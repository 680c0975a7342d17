"""Shows the proposals in a terminal, and takes corrections."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

import click

from streamhmm.home import Kind, Room
from streamhmm.setup.proposing import Proposal
from streamhmm.setup.text import printable

SKIP, NO_ROOM = "skip", "none"
MAX_NAMES_SHOWN = 8


def show_proposals(proposals: Sequence[Proposal]) -> None:
    if not proposals:
        click.echo("No sensor is announced by Zigbee2MQTT, Home Assistant discovery or statestream.")
        return
    rows = [("Sensor", "Kind", "Room", "Source")]
    rows += [
        (p.name, p.kind, p.room or "", p.settings.get("adapter") or p.settings["topic"]) for p in proposals
    ]
    width = max(len(name) for name, *_ in rows)
    for name, kind, room, source in rows:
        click.echo(printable(f"{name:{width}}  {kind:9}  {room:8}  {source}"))


def show_notes(notes: Mapping[str, Sequence[str]]) -> None:
    for text, names in notes.items():
        names = list(dict.fromkeys(names))
        more = f" and {len(names) - MAX_NAMES_SHOWN} more" * (len(names) > MAX_NAMES_SHOWN)
        click.echo(
            "\n" + textwrap.fill(printable(f"{text} {', '.join(names[:MAX_NAMES_SHOWN])}{more}"), 100),
            err=True,
        )


def ask_about_each(proposals: Sequence[Proposal]) -> Iterator[Proposal]:
    kinds, rooms = [*map(str, Kind), SKIP], [*map(str, Room), NO_ROOM]
    click.echo(f"Kinds: {', '.join(kinds)}\nRooms: {', '.join(rooms)}")
    for proposal in proposals:
        if (kind := _ask(f"{proposal.name}: kind", kinds, proposal.kind)) != SKIP:
            room = _ask(f"{proposal.name}: room", rooms, proposal.room or NO_ROOM)
            yield proposal._replace(kind=Kind(kind), room=None if room == NO_ROOM else Room(room))


def _ask(question: str, choices: list[str], default: str) -> str:
    choice = click.Choice(choices, case_sensitive=False)
    return str(click.prompt(question, str(default), type=choice, show_choices=False))
