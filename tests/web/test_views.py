import time

import pytest

from streamhmm.care import Alert, AlertKind
from streamhmm.home import BuiltIn
from streamhmm.storage.alerts import Alerts
from streamhmm.storage.documents import RETRAIN_REQUEST, Documents
from streamhmm.storage.labels import Labels
from tests.web.site import serving

VIEWS = ["now", "outlook", "days/2026-03-30", "months/2026-03-30", "trends/365", "questions", "models"]


def live_a_day(site, sleeping="sleeping", toileting="toileting"):
    site.record(
        ("2026-03-26T12:00", "idle"),
        ("2026-03-26T23:00", sleeping),
        ("2026-03-27T03:00", "idle"),
        ("2026-03-27T03:01", toileting),
        ("2026-03-27T03:15", sleeping),
        ("2026-03-27T07:00", toileting),
        ("2026-03-27T07:10", "cooking"),
        ("2026-03-27T07:20", "idle"),
        ("2026-03-27T07:40", "cooking"),
        ("2026-03-27T08:00", "away"),
        ("2026-03-27T11:30", "cooking"),
        ("2026-03-27T12:00", "idle"),
        ("2026-03-28T06:00", "unknown"),
    )


def trends_on_the_27th(site):
    trends = site.ask("trends/4")
    assert trends["dates"][0] == "2026-03-27"
    assert {value for values in trends["measures"].values() for value in values[1:]} == {None}
    return {name: values[0] for name, values in trends["measures"].items()}


@pytest.mark.parametrize("view", VIEWS)
def test_a_home_with_no_history_has_every_view(site, view):
    site.tell(belief=None)
    assert site.ask(view)


@pytest.mark.parametrize(
    "view", ["days/2026-02-30", "days/0001-01-01", "days/9999-12-31", "months/2026", "trends/0", "trends/999"]
)
def test_an_impossible_view_is_refused_in_words(site, view):
    answer = site.fetch(f"/api/{view}")
    assert answer.status == 400
    assert answer.json["error"]


def test_today_is_the_daemon_s_when_events_are_the_clock(site, tmp_path):
    assert site.ask("now")["time"] == "2026-03-30T12:00:00+02:00"
    with serving(tmp_path / "other", clock="system") as other:
        assert other.at(other.ask("now")["time"]) == pytest.approx(time.time(), abs=60)


@pytest.mark.parametrize(("day", "hours"), [("2026-03-29", 23), ("2025-10-26", 25), ("2026-03-28", 24)])
def test_days_when_the_clocks_change_are_whole_and_line_up_with_the_others(site, day, hours):
    site.record((f"{day}T00:00", "sleeping"), (f"{day}T07:00", "idle"))
    shown = site.ask(f"days/{day}")
    assert len(shown["hours"]) == hours + 1
    assert dict(shown["totals"]) == {"sleeping": (hours - 17) * 3600, "idle": 17 * 3600}
    glance = site.ask(f"months/{day}")["days"][-1]
    assert glance == {"date": day, "runs": [[0, 420, "sleeping"], [420, 1440, "idle"]]}


def test_lanes_carry_levels_over_midnight_and_show_outages(site):
    rows = [("29T23:00", "bed", "on"), ("30T01:00", "bed", "unavailable"), ("30T02:00", "bed", "on")]
    rows += [("30T03:00", "fridge", "on"), ("30T03:00:05", "fridge", "off"), ("30T04:00", "gone", "on")]
    site.journal((site.at(f"2026-03-{when}"), sensor, state) for when, sensor, state in rows)
    assert site.ask("days/2026-03-30")["sensors"] == [
        {"name": "bed", "events": 0, "on": [[0, 3600], [7200, 43200]], "unavailable": [[3600, 7200]]},
        {"name": "door", "events": 0, "on": [], "unavailable": []},
        {"name": "fridge", "events": 1, "on": [[10800, 10805]], "unavailable": []},
    ]


def test_a_chattering_sensor_is_counted_but_does_not_bloat_its_day(site):
    start = site.at("2026-03-28T00:00")
    site.journal((start + 4 * n, "door", ("on", "off")[n % 2]) for n in range(20_000))
    answer = site.fetch("/api/days/2026-03-28")
    assert answer.json["sensors"][1]["events"] == 10_000
    assert len(answer.body) < 2000


def test_trends_count_a_night_once_and_leave_out_days_that_were_missed(site):
    live_a_day(site)
    assert trends_on_the_27th(site) == {"sleep": 7.75, "bathroom": 1, "meals": 2, "out": 3.5}


def test_trends_go_by_meaning_and_by_what_the_sensors_can_witness(site):
    site.tell(activities=("in_bed", "idle"), meanings={"in_bed": BuiltIn.SLEEPING})
    live_a_day(site, sleeping="in_bed", toileting="idle")
    assert trends_on_the_27th(site) == {"sleep": 7.75, "wakings": 1}


def test_a_label_overrules_an_episode_until_it_is_undone(site):
    live_a_day(site)
    label = site.ask("labels", "POST", {"activity": "idle", "start": "fri 08:00", "end": "10:00"})
    assert trends_on_the_27th(site)["out"] == 1.5
    assert [e["activity"] for e in site.ask("days/2026-03-27")["episodes"] if e["label"]] == ["away"]
    assert site.ask("questions")["labels"] == [label]
    assert site.ask(f"labels/{label['id']}", "DELETE") == label
    assert trends_on_the_27th(site)["out"] == 3.5
    assert site.fetch(f"/api/labels/{label['id']}", "DELETE").status == 400


@pytest.mark.parametrize(
    "body", ["", "[]", "{", b"\xff", "[" * 4000, {"activity": "x"}, {"activity": "\ud800", "start": "11:00"}]
)
def test_a_malformed_label_is_refused(site, body):
    assert site.fetch("/api/labels", "POST", body).status == 400
    assert Labels(site.database).between() == []


def test_an_alert_is_shown_snoozed_and_resumed(site):
    Alerts(site.database).record(Alert(site.at("2026-03-30T11:00"), AlertKind.INACTIVITY, "No sign of life"))
    assert [alert["message"] for alert in site.ask("now")["alerts"]] == ["No sign of life"]
    assert site.fetch("/api/snoozes", "POST", {"kind": "inactivity", "hours": 1e9}).status == 400
    site.ask("snoozes", "POST", {"kind": "inactivity", "hours": 8})
    assert [silence["end"] for silence in site.ask("now")["silences"]] == ["2026-03-30T20:00:00+02:00"]
    site.ask("snoozes", "DELETE")
    assert site.ask("now")["silences"] == []


def test_retraining_is_asked_of_the_daemon(site):
    site.ask("retrain", "POST")
    assert Documents(site.database).get(RETRAIN_REQUEST) is not None
    assert site.ask("models")["retraining"]
