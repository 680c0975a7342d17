import shutil
import stat
import subprocess

import pytest

from streamhmm.config import load_config
from streamhmm.daemon.installing import UNIT, lay_out
from streamhmm.errors import UserError
from streamhmm.home import Label
from streamhmm.storage.database import open_database
from streamhmm.storage.labels import Labels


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


def test_installing_again_keeps_the_services_configuration(install):
    install('name = "first"')
    assert load_config(install('name = "second"') / "etc/streamhmm/home.toml").name == "first"


def test_a_state_folder_that_the_service_cannot_write_is_refused(install):
    with pytest.raises(UserError, match="remove state_dir"):
        install('state_dir = "elsewhere"')


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_the_unit_is_valid_and_hardened(install):
    unit = install() / UNIT
    verified = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert verified.returncode == 0
    assert "streamhmm" not in verified.stderr
    subprocess.run(["systemd-analyze", "security", "--offline=true", "--threshold=25", unit], check=True)
