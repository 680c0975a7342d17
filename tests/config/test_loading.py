from datetime import time
from pathlib import Path

import pytest

from streamhmm.adapters import Decoder
from streamhmm.config import load_config
from streamhmm.config.sources import MqttConfig
from streamhmm.errors import UserError

EXAMPLES = sorted((Path(__file__).parents[2] / "configs").glob("*.toml"))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_every_example_can_run(path):
    config = load_config(path)
    decoder = Decoder(config)
    assert {decoder.source_of(name) for name in config.sensors} <= {"mqtt", "serial.hub"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('timezon = "UTC"', "timezon: unknown key; did you mean 'timezone'?"),
        ('[mqtt]\nhots = "x"', "mqtt.hots: unknown key; did you mean 'host'?"),
        ('[sensors.a]\nknid = "bed"', "sensors.a.knid: unknown key; did you mean 'kind'?"),
        ('[sensors.a]\nkind = "frige"', "sensors.a.kind: 'frige' is not a choice; did you mean 'fridge'?"),
        (
            '[sensors.a]\nroom = "Kitchen"',
            "sensors.a.room: 'Kitchen' is not a choice; did you mean 'kitchen'?",
        ),
        ('clock = "event"', "clock: 'event' is not a choice; did you mean 'events'?"),
        ('timezone = "Europe/Madird"', "did you mean 'Europe/Madrid'?"),
        ('name = "a/b"', "name: it goes into topics"),
        ("[mqtt]\nport = 70000", "mqtt.port: this should be less than or equal to 65535"),
        ('[serial.hub]\nport = "p"\nbaud = 115200115200', "serial.hub.baud: this should be less than"),
        ("[serial.hub]\nbaud = 9600", "serial.hub.port: this key is required"),
        (
            '[serial.hub]\nport = "p"\n[sensors.a]\nserial = "hb"',
            "there is no [serial.hb]; did you mean 'hub'?",
        ),
        ('[sensors.a]\n[sensors.b]\nformerly = ["a"]', "sensors.b.formerly: 'a' belongs to sensors.a"),
        ('[sensors.a]\nformerly = "b"', "sensors.a.formerly: this should be a list"),
        ("[activities.unknown]", "activities.unknown: 'unknown' is reserved"),
        ("name = home", "not valid TOML: Invalid value (at line 1, column 8); text, addresses and"),
        ("name = “home”\n", "use straight quotes"),
        ("\u00a0name = 'home'", "invisible character"),
        ("name = home  # “mine”", 'go in "quotes"'),
        ('name = "home\n', "a closing quote is missing"),
        ("name: home", "write key = value"),
        ('model = "C:\\models"', "'single quotes'"),
        ("[sensors.front door]", "needs quotes"),
        ("[web]\n[web]", "under the first [table] of that name"),
        ("[web]\nport = 1\nport = 2", "only once"),
        ("[web]\nretention_days = 30", "did you mean it for the top of the file"),
        ("[web]\ninvert = true", "web.invert: unknown key; did you mean it for [sensors.<name>]?"),
        ("[alerts]\nup_hours = 3", "did you mean it for [alerts.limits]?"),
        ('[sensors.a]\navailability = [{ topic = "t", onlin = "up" }]', "did you mean 'online'?"),
        ('[sensors]\nkind = "bed"', "sensors.kind: each needs a table of its own, headed [sensors.<name>]"),
        ("[[sensors]]", "headed [sensors.<name>]"),
        ("mqtt = true", "mqtt: this should be a [table] of keys"),
        ("[mqtt]\npassword = 1234", "mqtt.password: this should be text, in quotes"),
        ('[mqtt]\nhost = "mqtt://pi"', "without mqtt:// or a port"),
        ('[mqtt]\nhost = "pi:1883"', "without mqtt:// or a port"),
        ('[mqtt]\nhost = "192.168..5"', "mqtt.host: give a name or address"),
        ('timezone = "CEST"', "a place such as Europe/Madrid"),
        ('timezone = "UTC+1"', "a place such as Europe/Madrid"),
        ('state_dir = "~no-such-user/state"', "state_dir: ~no-such-user is nobody's home folder"),
        ("retention_days = true", "retention_days: this should be a number"),
        ("[sensors.a]\nexpire_after = true", "sensors.a.expire_after: this should be a number"),
        ('[sensors.a]\ndebounce = "5s"', "without a unit"),
        ("[alerts]\nsummary_at = 11", "alerts.summary_at: this should be a time"),
        ("[alerts.limits]\nup_by = 10.30", "up_by: this should be a time"),
        ('[retraining]\nat = "03:30+01:00"', "retraining.at: this should be a time"),
    ],
)
def test_a_mistake_is_named_with_its_key(tmp_path, text, message):
    (path := tmp_path / "home.toml").write_text(text)
    with pytest.raises(UserError) as caught:
        load_config(path)
    assert message in str(caught.value)
    assert str(caught.value).startswith(str(path))


@pytest.mark.parametrize("written", ['"3:30"', '"03:30"', '"03:30:00"', "03:30:00"])
def test_a_time_of_day_may_be_written_in_several_ways(tmp_path, written):
    (path := tmp_path / "home.toml").write_text(f"retraining.at = {written}")
    assert load_config(path).retraining.at == time(3, 30)


@pytest.mark.parametrize("host", ["pi", "core_mosquitto", "küche.local.", "10.0.0.5", "::1", "fe80::1%eth0"])
def test_a_broker_may_have_any_kind_of_name(host):
    assert MqttConfig(host=host).host == host


@pytest.mark.parametrize(
    "lines", ['password = "hush"\npasword = "hush"', "password = hush", 'host = "a:hush@b"']
)
def test_a_password_is_never_shown(tmp_path, lines):
    (path := tmp_path / "home.toml").write_text(f"[mqtt]\n{lines}")
    with pytest.raises(UserError) as caught:
        load_config(path)
    assert "hush" not in str(caught.value)


def test_paths_start_at_the_files_folder_even_when_saved_on_windows(tmp_path):
    (path := tmp_path / "home.toml").write_bytes(b'\xef\xbb\xbfname = "x"\r\nmodel = "first.model"\r\n')
    config = load_config(path)
    assert (config.state_dir, config.model) == (tmp_path / "state", tmp_path / "first.model")
