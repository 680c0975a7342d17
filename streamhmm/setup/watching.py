"""Each message as received and as understood, without disturbing a daemon."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from datetime import datetime

from streamhmm.adapters import Decoder, Malformed
from streamhmm.config import Config
from streamhmm.home import Report
from streamhmm.setup.text import printable
from streamhmm.storage.database import Database, open_database
from streamhmm.storage.journal import Journal
from streamhmm.storage.lock import daemon_is_running
from streamhmm.transports.broker_login import BrokerLogin
from streamhmm.transports.mqtt import MqttSource
from streamhmm.transports.serial import SerialSource
from streamhmm.transports.source import Arrival, Dropped, LinkChange, Message, Source, wait_for

LOOK_SECONDS = 0.25  # between looks at the daemon's lock or journal
MAX_SHOWN_BYTES = 500


class Watcher:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._decoder = Decoder(config)
        self._links: dict[str, LinkChange] = {}

    def lines(self) -> Generator[str, None, None]:
        """Never ends. Serial ports are ours only until a daemon runs; from then on we follow its journal."""
        config = self._config
        with ExitStack() as stack:
            broker: list[Source] = []
            if config.mqtt and self._decoder.topics:
                source = MqttSource(BrokerLogin(config.mqtt), self._decoder.topics)
                broker.append(stack.enter_context(closing(source)))
            with ExitStack() as held:
                ports = [held.enter_context(closing(SerialSource(*port))) for port in config.serial.items()]
                while not (ports and config.state_dir.exists() and daemon_is_running(config.state_dir)):
                    yield from self._listen([*broker, *ports])
            yield from self._follow_journal(stack.enter_context(open_database(config.state_dir)), broker)

    def _follow_journal(self, database: Database, broker: list[Source]) -> Iterator[str]:
        journal = Journal(database, self._config.home)
        sources = {name: self._decoder.source_of(name) for name in self._config.sensors}
        last_row = journal.last_id()
        yield self._line("serial", "the daemon reads the ports, so their changes come from its journal")
        while True:
            yield from self._listen(broker)
            database.execute("BEGIN")  # so that both reads see the same rows
            entries, last_row = journal.entries_after(last_row), journal.last_id()
            database.execute("COMMIT")
            for entry in entries:
                if (source := sources.get(entry.sensor, "mqtt")) != "mqtt":
                    yield self._line(source, f"(journal) -> {entry.sensor}: {entry.reading.state}")

    def _listen(self, sources: list[Source]) -> Iterator[str]:
        wait_for(sources, LOOK_SECONDS)
        for source in sources:
            for arrival in source.poll():
                yield from self._describe(source.name, arrival)

    def _describe(self, source: str, arrival: Arrival) -> Iterator[str]:
        match arrival:
            case LinkChange() if self._links.get(source) != arrival:
                self._links[source] = arrival
                yield self._line(source, arrival.detail)
            case Dropped():
                yield self._line(source, f"dropped a message: {arrival.cause}")
            case Message(payload, topic):
                text = payload[:MAX_SHOWN_BYTES].decode(errors="backslashreplace")
                text += "…" * (len(payload) > MAX_SHOWN_BYTES) + "  (retained)" * arrival.retained
                yield self._line(topic or source, text)
                yield from (f"{'':8}  -> {printable(meaning)}" for meaning in self._meanings(source, arrival))

    def _meanings(self, source: str, message: Message) -> list[str]:
        try:
            reports = self._decoder.decode(source, message.topic, message.payload)
        except Malformed as error:
            return [f"not understood: {error}"]
        meanings = [f"{each.sensor}: {', '.join(self._facts(each, message)) or 'alive'}" for each in reports]
        return meanings or ["nothing about a configured sensor"]

    def _facts(self, report: Report, message: Message) -> Iterator[str]:
        if report.on is not None:
            on = report.on != self._config.sensors[report.sensor].invert
            yield "on" if on else "off"
            if message.retained or report.snapshot:
                yield "a level and no event"
            elif on and (seconds := self._decoder.auto_off(report.sensor)):
                yield f"off again in {seconds:g} s"
        if report.available is False:
            yield "unavailable"
        elif report.available and report.on is None:
            yield "available, no change of level"
        if report.battery_percent is not None:
            yield f"battery {report.battery_percent:.0f}%"
        if report.battery_low:
            yield "battery low"

    def _line(self, place: str, text: str) -> str:
        return printable(f"{datetime.now(self._config.home.zone):%H:%M:%S}  {place}  {text}")
