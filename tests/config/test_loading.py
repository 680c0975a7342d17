from pathlib import Path

import pytest

from streamhmm.adapters import Decoder
from streamhmm.config import load_config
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
        ("[mqtt]\nport = 70000", "mqtt.port: Input should be less than or equal to 65535"),
        ("[serial.hub]\nbaud = 9600", "serial.hub.port: this key is required"),
        (
            '[serial.hub]\nport = "p"\n[sensors.a]\nserial = "hb"',
            "there is no [serial.hb]; did you mean 'hub'?",
        ),
        ('[sensors.a]\n[sensors.b]\nformerly = ["a"]', "sensors.b.formerly: 'a' belongs to sensors.a"),
        ('[sensors.a]\nformerly = "b"', "sensors.a.formerly: this should be a list"),
        ("[activities.unknown]", "activities.unknown: 'unknown' is reserved"),
        ("name = home", "not valid TOML: Invalid value (at line 1, column 8)"),
    ],
)
def test_a_mistake_is_named_with_its_key(tmp_path, text, message):
    (path := tmp_path / "home.toml").write_text(text)
    with pytest.raises(UserError) as caught:
        load_config(path)
    assert message in str(caught.value)
    assert str(caught.value).startswith(str(path))


def test_a_password_is_never_shown(tmp_path):
    (path := tmp_path / "home.toml").write_text('[mqtt]\npassword = "hush"\npasword = "hush"')
    with pytest.raises(UserError) as caught:
        load_config(path)
    assert "hush" not in str(caught.value)


def test_paths_start_at_the_files_folder_even_when_saved_on_windows(tmp_path):
    (path := tmp_path / "home.toml").write_bytes(b'\xef\xbb\xbfname = "x"\r\nmodel = "first.model"\r\n')
    config = load_config(path)
    assert (config.state_dir, config.model) == (tmp_path / "state", tmp_path / "first.model")
