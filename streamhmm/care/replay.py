"""The alerts that the daemon would have raised over a past stretch of readings."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from streamhmm.care.carer import Carer
from streamhmm.care.memory import Memory
from streamhmm.config import Config
from streamhmm.config.alerts import AlertsConfig
from streamhmm.home import Episode, Reading
from streamhmm.home.alerts import Alert
from streamhmm.recognition import Model
from streamhmm.recognition.adapting import adapt
from streamhmm.recognition.decoding import Decoder
from streamhmm.recognition.stepper import Stepper
from streamhmm.routines import DayWatch, Today

CHUNK_READINGS = 2048
MAX_WAITING_EPISODES = 20_000  # no day is judged while a key sensor is down, which may be for years


def replay_alerts(model: Model, config: Config | None, readings: Iterable[Reading]) -> Iterator[Alert]:
    """Each as it was raised. Without a configuration, the model's home and the default limits apply."""
    home = config.home if config else model.home
    meanings = home.all_meanings(model.meanings)
    # No check asks what is believed at the moment, so half of a recogniser will do.
    stepper, decoder = Stepper(list(home.sensors)), Decoder(adapt(model, home))
    days = DayWatch(home.zone, meanings)
    ahead: deque[Episode] = deque(maxlen=MAX_WAITING_EPISODES)  # the decoder runs a chunk ahead

    def judge(now: float) -> Today | None:
        past = []
        while ahead and (ahead[0].end or ahead[0].start) <= now:
            past.append(ahead.popleft())
        return days.follow(past, now)

    carer = Carer(home, config.alerts if config else AlertsConfig(), judge, Memory())
    rest = iter(readings)
    while chunk := list(islice(rest, CHUNK_READINGS)):
        episodes = decoder.take(stepper.advance(chunk))
        ahead.extend(episodes)
        yield from (alert for alert in carer.observe(chunk, episodes, meanings) if alert.cleared is None)
