"""Puts a daemon together from its configuration, and turns its loop until it is told to stop."""

import logging
import secrets
import signal
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from streamhmm.adapters import Decoder
from streamhmm.config import Config
from streamhmm.daemon.followers.care import CareFollower
from streamhmm.daemon.followers.heartbeat import HeartbeatFollower
from streamhmm.daemon.followers.homeassistant import HomeAssistantFollower
from streamhmm.daemon.followers.labels import LabelsFollower
from streamhmm.daemon.followers.phones import PhonesFollower
from streamhmm.daemon.followers.retention import RetentionFollower
from streamhmm.daemon.followers.routines import RoutinesFollower
from streamhmm.daemon.followers.web import WebFollower
from streamhmm.daemon.following import FollowerFactory
from streamhmm.daemon.intake.clocks import ClockRanAheadError, Machine
from streamhmm.daemon.loop import Daemon
from streamhmm.daemon.scheduling import Scheduling
from streamhmm.errors import UserError
from streamhmm.storage.database import Database, open_database
from streamhmm.storage.documents import Documents
from streamhmm.storage.lock import daemon_lock
from streamhmm.storage.upkeep import redate
from streamhmm.transports.broker_login import BrokerLogin
from streamhmm.transports.mqtt import MqttSource
from streamhmm.transports.serial import SerialSource
from streamhmm.transports.source import Source, wait_for
from streamhmm.transports.systemd import Supervisor

log = logging.getLogger(__name__)


class Service:
    """`sources` replace those of the configuration; `followers` join the usual ones."""

    def __init__(
        self,
        config_path: Path,
        config: Config,
        *,
        sources: Sequence[Source] | None = None,
        followers: Sequence[FollowerFactory] = (),
        machine: Machine | None = None,
    ) -> None:
        if not config.sensors:
            raise UserError(f"{config_path}: there are no [sensors.*]; `streamhmm init` can find them")
        self._config_path = config_path
        self._config = config
        self._decoder = Decoder(config)
        self._login = config.mqtt and BrokerLogin(config.mqtt)
        self._given_sources = sources
        self._followers = [*_usual_followers(config), *followers]
        self._machine = machine or Machine()
        self._supervisor = Supervisor()
        self._is_stopping = False

    def run(self) -> None:
        """Until `stop`, which SIGTERM and SIGINT call. On the main thread only."""
        state_dir = self._config.state_dir
        with (
            open_database(state_dir) as database,
            daemon_lock(state_dir),
            _wakeup_on_signal(self.stop) as wakeup,
        ):
            while not self._is_stopping:
                try:
                    self._serve(database, wakeup)
                except ClockRanAheadError as error:
                    log.warning("The clock had run %.0f s ahead; redating what came since.", error.seconds)
                    with database.transaction():
                        redate(database, error.leap.end, error.seconds, earliest=error.leap.start)
                        Documents(database).remove_all("checkpoint/")

    def stop(self) -> None:
        self._is_stopping = True

    def _serve(self, database: Database, wakeup: int) -> None:
        with ExitStack() as stack:
            sources = [stack.enter_context(closing(source)) for source in self._sources(database)]
            scheduling = Scheduling(self._config, self._config_path, database, self._machine)
            stack.callback(scheduling.close)
            daemon = Daemon(self._config, database, self._decoder, sources, scheduling, self._machine)
            stack.callback(daemon.close)
            daemon.start(self._followers)
            self._supervisor.notify("READY=1")
            while not self._is_stopping:
                daemon.turn()
                self._supervisor.feed_watchdog(self._machine.monotonic())
                wait_for(sources, daemon.patience(), wakeup)
            self._supervisor.notify("STOPPING=1")
            daemon.sign_off()

    def _sources(self, database: Database) -> Sequence[Source]:
        if self._given_sources is not None:
            return self._given_sources
        sources: list[Source] = [SerialSource(name, port) for name, port in self._config.serial.items()]
        if self._login:
            session, prefix = _session_name(Documents(database)), self._config.topic("")
            sources.append(MqttSource(self._login, self._decoder.topics, session=session, prefix=prefix))
        return sources


def _usual_followers(config: Config) -> list[FollowerFactory]:
    wanted: dict[FollowerFactory, object] = {
        RoutinesFollower: True,
        PhonesFollower: config.alerts.phones,
        CareFollower: True,
        HeartbeatFollower: config.alerts.heartbeat,
        HomeAssistantFollower: config.mqtt and config.homeassistant.enabled,
        LabelsFollower: config.mqtt,
        RetentionFollower: config.retention_days,
        WebFollower: config.web.enabled,
    }
    return [follower for follower, is_wanted in wanted.items() if is_wanted]


def _session_name(documents: Documents) -> str:
    """It belongs to this state alone, and is the 23 letters and digits that every broker must accept."""
    name = documents.get("session") or f"streamhmm{secrets.token_hex(7)}".encode()
    documents.put("session", name)
    return name.decode()


@contextmanager
def _wakeup_on_signal(stop: Callable[[], None]) -> Iterator[int]:
    """Yields a descriptor that becomes readable when a signal has called `stop`."""
    reader, writer = socket.socketpair()

    def handle(*_: object) -> None:
        stop()
        writer.send(b"!")

    with reader, writer, ExitStack() as stack:
        for number in (signal.SIGTERM, signal.SIGINT):
            stack.callback(signal.signal, number, signal.signal(number, handle))
        yield reader.fileno()
