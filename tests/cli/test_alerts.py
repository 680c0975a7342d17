import time
from datetime import UTC, datetime, timedelta

import pytest
from click.testing import CliRunner

from streamhmm.cli import main
from streamhmm.config import load_config
from streamhmm.home.alerts import Alert, AlertKind, Notice
from streamhmm.storage.alerts import PIN_REQUEST, Alerts
from streamhmm.storage.documents import Documents
from streamhmm.transports.phones import MAX_SECONDS, Sending
from tests.care.receiver import SECRET, receiving


@pytest.fixture
def alerts(tmp_path, database):
    def run(*arguments, settings="", status=0):
        (tmp_path / "home.toml").write_text(f'timezone = "UTC"\n[alerts]\n{settings}')
        result = CliRunner().invoke(main, ["alerts", *arguments, "--config", str(tmp_path / "home.toml")])
        assert result.exit_code == status, result.output
        assert not result.exception or isinstance(result.exception, SystemExit)
        return result.output

    return run


def test_list_snooze_pause_and_resume(alerts, database):
    assert alerts() == "No alerts.\n"
    Alerts(database).record(Alert(time.time(), AlertKind.LEFT_OPEN, "[red]fridge is open."))
    tomorrow = f"{datetime.now(UTC) + timedelta(1):%Y-%m-%d}"
    assert "Snoozed left_open" in alerts("snooze", "--hours", "2")
    alerts("pause", tomorrow)
    listing = alerts("list")
    assert "left_open  ACTIVE\n    [red]fridge is open." in listing
    assert "left_open is snoozed" in listing
    assert f"paused from {tomorrow} 00:00" in listing
    assert alerts("resume") == "Alerts are on again.\n"
    assert Alerts(database).silences(time.time()) == []


def test_pin_leaves_a_request_for_the_daemon(alerts, database):
    alerts("pin")
    assert Documents(database).get(PIN_REQUEST) is not None


@pytest.mark.parametrize(
    ("arguments", "settings", "words"),
    [
        (["snooze"], "", "no alert is active"),
        (["snooze", "outage", "--hours", "nan"], "", "at most 744 hours"),
        (["pause", "2020-01-01"], "", "is over"),
        (["pause", "2090-01-02", "2090-01-01"], "", "LAST must follow FIRST"),
        (["test"], "", "nowhere to send"),
        (["list"], 'off = ["inactivty"]', "did you mean 'inactivity'"),
        (["list"], f'phones = ["{SECRET}"]', "alerts.phones.0: this should be an Apprise URL"),
        (["list"], f'heartbeat = "{SECRET}"', "alerts.heartbeat: this should be a URL"),
    ],
)
def test_mistakes_are_explained(alerts, arguments, settings, words):
    output = alerts(*arguments, settings=settings, status=1)
    assert words in output
    assert SECRET not in output


def test_the_test_says_what_became_of_each_delivery(alerts):
    with receiving() as receiver:
        settings = f'phones = ["{receiver.phone}", "nosuch://{SECRET}"]\nheartbeat = "{receiver.heartbeat}"'
        assert alerts("test", settings=settings, status=1).splitlines() == [
            "phone 1 (json): sent",
            "phone 2 (nosuch): Apprise does not understand its URL",
            "heartbeat: sent",
            "Error: not every test arrived",
        ]
    assert [message["title"] for message in receiver.messages] == ["Test (home)"]


def test_names_stay_text_for_services_that_take_markup(tmp_path):
    with receiving() as receiver:
        (tmp_path / "home.toml").write_text(f'alerts.phones = ["{receiver.phone}?format=html"]')
        (phone,) = load_config(tmp_path / "home.toml").alerts.phones
        assert Sending(phone, {7: Notice("Title", "<b>nevera</b>ñ")}).finish(MAX_SECONDS) == ([7], "")
    assert receiver.messages[0]["message"] == "&lt;b&gt;nevera&lt;/b&gt;ñ"
