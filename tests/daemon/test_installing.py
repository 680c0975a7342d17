import shutil
import stat
import subprocess
from importlib.resources import files

import pytest

from streamhmm.config import load_config
from streamhmm.daemon import installing
from streamhmm.daemon.installing import UNIT, lay_out
from streamhmm.errors import UserError
from streamhmm.home import Label
from streamhmm.storage.database import open_database
from streamhmm.storage.labels import Labels
from streamhmm.storage.lock import daemon_lock
from streamhmm.transports.broker_login import read_password


@pytest.fixture
def install(tmp_path):
    def run(text='[mqtt]\nusername = "pi"\npassword_file = "secrets/broker"\n'):
        (path := tmp_path / "home.toml").write_text(text)
        lay_out(path, load_config(path), tmp_path / "root")
        return tmp_path / "root"

    (tmp_path / "secrets").mkdir()
    (tmp_path / "secrets/broker").write_text("secret")
    return run


def test_the_service_gets_the_configuration_its_files_and_the_history(install, database):
    Labels(database).add(Label(1, 2, "cooking"))
    root = install()
    config = load_config(root / "etc/streamhmm/home.toml")
    assert config.mqtt.password_file.read_text() == "secret"
    assert not config.mqtt.password_file.stat().st_mode & stat.S_IRWXO
    assert config.state_dir.resolve() == root / "var/lib/streamhmm"
    with open_database(config.state_dir, create=False) as copy:
        assert Labels(copy).between() == [Label(1, 2, "cooking")]


def test_a_password_file_that_is_for_root_alone_is_read_as_the_credential(install, tmp_path, monkeypatch):
    (tmp_path / "mqtt_password").write_text("secret")
    settings = install('[mqtt]\nusername = "pi"\npassword_file = "mqtt_password"') / "etc/streamhmm"
    # As the service finds it: systemd has made a copy, and the original is out of reach.
    (settings / "mqtt_password").rename(tmp_path / "secrets/mqtt_password")
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path / "secrets"))
    assert read_password(load_config(settings / "home.toml").mqtt) == "secret"


def test_only_the_users_own_adapters_are_copied(install, tmp_path):
    built_in = (files("streamhmm.devices") / "mqtt.toml").read_bytes()
    (tmp_path / "devices").mkdir()
    for name in ("mqtt.toml", "mine.toml"):
        (tmp_path / "devices" / name).write_bytes(built_in)
    assert [path.name for path in (install() / "etc/streamhmm/devices").iterdir()] == ["mine.toml"]


def test_installing_again_keeps_the_services_configuration(install):
    install('name = "first"')
    assert load_config(install('name = "second"') / "etc/streamhmm/home.toml").name == "first"


def test_a_state_folder_that_the_service_cannot_write_is_refused(install):
    with pytest.raises(UserError, match="remove state_dir"):
        install('state_dir = "elsewhere"')


@pytest.mark.parametrize("path", ["{}/secrets/broker", "../{0.name}/secrets/broker"])
def test_a_path_that_would_not_hold_for_the_service_is_refused(install, tmp_path, monkeypatch, path):
    monkeypatch.setattr(installing, "HIDDEN_FROM_SERVICE", [tmp_path])
    with pytest.raises(UserError, match="would not find"):
        install(f'mqtt = {{username = "pi", password_file = "{path.format(tmp_path)}"}}')
    assert load_config(install() / "etc/streamhmm/home.toml").mqtt.password_file.exists()


def test_a_daemon_started_by_hand_must_stop_first(install, database, tmp_path):
    with daemon_lock(tmp_path / "state"), pytest.raises(UserError, match="stop it"):
        install()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_the_unit_is_valid_and_hardened(install):
    unit = install() / UNIT
    verified = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert verified.returncode == 0
    assert "streamhmm" not in verified.stderr
    subprocess.run(["systemd-analyze", "security", "--offline=true", "--threshold=25", unit], check=True)
