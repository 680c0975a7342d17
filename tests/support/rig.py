"""A daemon in this process, on a real database, with a clock and a source that the test controls."""

from math import inf

from streamhmm.adapters import Decoder
from streamhmm.config import load_config
from streamhmm.daemon.intake.clocks import Machine
from streamhmm.daemon.loop import Daemon
from streamhmm.daemon.scheduling import Scheduling
from streamhmm.storage.episodes import Episodes
from streamhmm.storage.journal import Journal
from streamhmm.transports.source import LinkChange, Message

START = 1_750_000_020.0  # on a whole minute


class FakeMachine(Machine):
    def __init__(self, wall=START):
        self.wall, self.uptime, self.synchronised = wall, 0.0, False

    def time(self):
        return self.wall

    def monotonic(self):
        return self.uptime

    def is_synchronised(self):
        return self.synchronised

    def pass_time(self, seconds):
        self.wall += seconds
        self.uptime += seconds


class Script:
    def __init__(self, name="mqtt"):
        self.name, self.arrivals = name, []

    def fileno(self):
        return None

    def patience(self):
        return inf

    def poll(self):
        arrivals, self.arrivals = self.arrivals, []
        return arrivals

    def close(self):
        pass


class Rig:
    """Calling `start` again is a crash and a restart: nothing is told that the last daemon ended."""

    def __init__(self, folder, database, settings, followers=()):
        self.path = folder / "home.toml"
        self.database, self.followers, self.machine = database, followers, FakeMachine()
        self.start(settings)

    def start(self, settings=None):
        if settings:
            self.path.write_text(f"{settings}\n[retraining]\nevery_days = 0\n")
        self.config, self.source = load_config(self.path), Script()
        scheduling = Scheduling(self.config, self.path, self.database, self.machine)
        parts = (self.config, self.database, Decoder(self.config), [self.source], scheduling, self.machine)
        self.daemon = Daemon(*parts)
        self.daemon.start(self.followers)
        self.link(up=True)

    def arrive(self, *arrivals):
        self.source.arrivals += arrivals
        self.daemon.turn()

    def link(self, up):
        self.arrive(LinkChange(up, "up" if up else "down"))

    def say(self, topic, payload, **flags):
        self.arrive(Message(payload.encode(), topic, **flags))

    def wait(self, seconds):
        while seconds > 0:
            self.machine.pass_time(step := min(seconds, 60))
            self.daemon.turn()
            seconds -= step

    def rows(self, sensor):
        """The sensor's journal, after its opening `off`, as seconds since START and states."""
        readings = Journal(self.database, self.config.home).readings()
        return [(round(time - START, 3), str(state)) for time, name, state in readings if name == sensor][1:]

    def episodes(self):
        return list(Episodes(self.database).between())
