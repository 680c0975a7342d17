"""The one loop: gather what has arrived, commit all that follows from it, then acknowledge and publish."""

from collections import Counter
from collections.abc import Mapping, Sequence

from streamhmm.adapters import Decoder
from streamhmm.config import Config
from streamhmm.daemon.follower import Turn
from streamhmm.daemon.following import FollowerFactory, Following
from streamhmm.daemon.intake.clocks import Machine
from streamhmm.daemon.listening import Listening
from streamhmm.daemon.publishing import Publishing
from streamhmm.daemon.recognising import Recognising
from streamhmm.daemon.scheduling import Scheduling
from streamhmm.home import MINUTE, BuiltIn, Episode, Reading, Status
from streamhmm.storage.database import Database
from streamhmm.storage.status import StoredStatus
from streamhmm.transports.mqtt import MqttSource
from streamhmm.transports.source import Arrival, Dropped, LinkChange, Message, Source

CHORE_SECONDS = 1.0
# A restart replays the journal from the last checkpoint; more frequent ones would only wear the card.
CHECKPOINT_SECONDS = 10 * MINUTE
CHECKPOINT_READINGS = 2000
STATES_PER_BURST = 32  # from one sensor in one second of one turn; past that, a single state sums them up


class Daemon:
    """It is the Host of its followers."""

    def __init__(
        self,
        config: Config,
        database: Database,
        decoder: Decoder,
        sources: Sequence[Source],
        scheduling: Scheduling,
        machine: Machine,
    ) -> None:
        self.config = config
        self.database = database
        self._sources = sources
        self._broker = next((source for source in sources if isinstance(source, MqttSource)), None)
        self._machine = machine
        self._scheduling = scheduling
        self._stored_status = StoredStatus(database)
        self._is_online = False
        self._announced: str | None = None  # the activity in the last state
        self._readings: list[Reading] = []
        self._episodes: list[Episode] = []
        self._data_version = self._read_data_version()
        self._chores_at = self._checkpoint_at = self._machine.monotonic()
        self._readings_since_checkpoint = 0
        self._listening = Listening(config, database, decoder, machine)
        self._recognising = Recognising(config, database, resume=self._listening.intake.now is not None)
        self._publishing = Publishing(config, database, self._broker)
        self._following = Following(self)

    def start(self, followers: Sequence[FollowerFactory]) -> None:
        with self.database.transaction():
            self._following.add(followers)
            if self._broker:
                self._broker.also_subscribe(self._following.topics)
            if missed := self._recognising.recover(self._listening.intake.now):
                self._following.follow(missed)
            self._listening.intake.suspend()
            self._recognise(self._listening.collect())
            self._finish_turn()

    @property
    def activities(self) -> tuple[str, ...]:
        return self._recognising.activities

    @property
    def meanings(self) -> Mapping[str, BuiltIn]:
        return self._recognising.meanings

    def status(self) -> Status:
        intake = self._listening.intake
        return Status(
            belief=self._recognising.belief,
            activities=self.activities,
            model_id=self._recognising.model_id,
            sources=self._listening.sources,
            sensors=intake.statuses(),
            drops=dict(intake.state.drops),
            meanings=dict(self.meanings),
            retraining=self._scheduling.is_running,
        )

    def publish(self, topic: str, payload: str, *, retain: bool = True) -> None:
        self._publishing.add(topic, payload, retain=retain)

    def publish_durably(self, topic: str, payload: str) -> None:
        self._publishing.add_durably(topic, payload)

    def checkpoint_this_turn(self) -> None:
        self._checkpoint_at = self._machine.monotonic()

    def patience(self) -> float:
        return self._chores_at - self._machine.monotonic()

    def turn(self) -> None:
        self._listening.intake.tick()  # first, because a corrected clock ends the turn
        arrivals = [(source.name, arrival) for source in self._sources for arrival in source.poll()]
        chores_are_due = self.patience() <= 0
        comes_online = not self._is_online and self._is_ready()
        if arrivals or chores_are_due or comes_online or self._publishing.is_backed_up:
            with self.database.transaction():
                self._take_in(arrivals)
                if len(arrivals) == 1:
                    # A state is a belief, not a record, so a light need not wait for the SD card.
                    self._publishing.send_states()
                if chores_are_due:
                    self._do_chores()
                if not self._is_online and self._is_ready():
                    self._come_online()
                self._finish_turn()
        if self._broker:
            self._broker.acknowledge()
        self._publishing.send()

    def sign_off(self) -> None:
        """Record that nobody is listening any more."""
        with self.database.transaction():
            self._listening.intake.tick()
            self._listening.intake.suspend()
            self._recognise(self._listening.collect())
            self.checkpoint_this_turn()
            self._finish_turn()

    def close(self) -> None:
        self._following.close()

    def _take_in(self, arrivals: Sequence[tuple[str, Arrival]]) -> None:
        pending = self._listening.collect()
        bursts: Counter[tuple[str, int]] = Counter()
        for source, arrival in arrivals:
            self._handle(source, arrival)
            if readings := self._listening.collect():
                pending += readings
                bursts[burst := (readings[-1].sensor, int(readings[-1].time))] += 1
                if bursts[burst] <= STATES_PER_BURST:
                    self._recognise(pending)
                    pending = []
        if pending or not bursts:
            self._recognise(pending)

    def _handle(self, source: str, arrival: Arrival) -> None:
        match arrival:
            case Message():
                try:
                    self._following.hear(arrival)
                except ValueError as error:
                    self._listening.intake.drop("malformed", f"{arrival.topic}: {error}")
                self._listening.hear(source, arrival)
            case LinkChange():
                self._listening.note_link(source, arrival)
                if source == MqttSource.name:
                    self._is_online = False
                    self._publishing.start_over()
            case Dropped():
                self._listening.intake.drop(arrival.cause, f"from {source}")

    def _recognise(self, readings: list[Reading]) -> None:
        if (now := self._listening.intake.now) is None:
            return
        episodes = self._recognising.observe(readings, now)
        self._readings += readings
        self._episodes += episodes
        for episode in episodes:
            self._publishing.add_episode(episode)
        belief = self._recognising.belief
        if belief and (readings or belief.activity != self._announced):
            self._announced = belief.activity
            self._publishing.add_state(belief)

    def _do_chores(self) -> None:
        self._chores_at = self._machine.monotonic() + CHORE_SECONDS
        if (version := self._read_data_version()) != self._data_version:
            self._data_version = version
            if self._recognising.take_up_new_model():
                self._announced = None
                self._recognise([])
                self.checkpoint_this_turn()
            self._following.refresh()
            if self._stored_status.is_requested():
                self._stored_status.put(self.status())
        self._scheduling.check()

    def _is_ready(self) -> bool:
        every_source_was_tried = len(self._listening.sources) == len(self._sources)
        return self._broker is not None and self._broker.ready and every_source_was_tried

    def _come_online(self) -> None:
        self._is_online = True
        if belief := self._recognising.belief:
            self._publishing.add_state(belief)
        self._following.connected()
        self.publish(self.config.topic("availability"), "online")

    def _finish_turn(self) -> None:
        readings, episodes = self._readings, self._episodes
        self._readings, self._episodes = [], []
        self._listening.write_journal()
        if belief := self._recognising.belief:
            self._following.follow(Turn(readings, episodes, belief))
        self._publishing.strike_off_delivered()
        self._readings_since_checkpoint += len(readings)
        # On the system clock, the journal alone does not tell how far time had run when an episode settled.
        if (
            (episodes and self.config.clock == "system")
            or self._machine.monotonic() >= self._checkpoint_at
            or self._readings_since_checkpoint >= CHECKPOINT_READINGS
        ):
            self._checkpoint()
        elif self._listening.intake.needs_storing:
            self._listening.write_checkpoint()

    def _checkpoint(self) -> None:
        self._listening.write_checkpoint()
        self._recognising.write_checkpoint()
        self._following.write_checkpoints()
        self._stored_status.put(self.status())
        self._checkpoint_at = self._machine.monotonic() + CHECKPOINT_SECONDS
        self._readings_since_checkpoint = 0

    def _read_data_version(self) -> int:
        """It changes when another connection commits."""
        version: int = self.database.execute("PRAGMA data_version").fetchone()[0]
        return version
