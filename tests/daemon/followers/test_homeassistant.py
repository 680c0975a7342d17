import json
from itertools import groupby

import pytest

from streamhmm.daemon.followers.homeassistant import HomeAssistantFollower
from streamhmm.home import UNKNOWN, BuiltIn, Episode, Label
from streamhmm.storage.documents import RETRAIN_REQUEST, Documents
from streamhmm.storage.labels import Labels
from tests.daemon.followers.stage import Stage

BASE = "streamhmm/home/homeassistant"
DISCOVERY = "homeassistant/device/streamhmm_home/config"


@pytest.fixture
def stage(database):
    return Stage(HomeAssistantFollower, database, activities={"piano": {}})


def changes(stage, leaf):
    return [payload for payload, _ in groupby(stage.payloads(f"{BASE}/{leaf}"))]


def entities(stage):
    return json.loads(stage.payloads(DISCOVERY)[-1])["components"]


def test_a_switch_ignores_a_passing_doubt(stage):
    stage.spend(30, "sleeping")
    stage.spend(0.1, "idle")
    stage.spend(30, "sleeping")
    assert changes(stage, "is/sleeping") == ["OFF", "ON"]
    assert changes(stage, "is/idle") == ["OFF"]
    assert changes(stage, "activity") == ["sleeping", "idle", "sleeping"]
    stage.spend(30, "cooking")
    assert changes(stage, "is/sleeping") == ["OFF", "ON", "OFF"]


@pytest.mark.parametrize("sensor", ["door", "phone"])
def test_away_clears_in_the_turn_of_an_arrival_whatever_the_filter_thinks(stage, sensor):
    stage.spend(30, "away")
    stage.turn("away", readings=[(sensor, "on")])
    assert changes(stage, "is/away") == ["OFF", "ON", "OFF"]
    stage.spend(1, "away")
    assert changes(stage, "is/away") == ["OFF", "ON", "OFF"]


@pytest.mark.parametrize(
    "readings",
    [[("flap", "on")], [("door", "unavailable"), ("door", "on")], [("phone", "off")], [("stranger", "on")]],
)
def test_what_is_no_arrival_leaves_away_on(stage, readings):
    stage.spend(30, "away")
    stage.turn("away", readings=readings)
    assert changes(stage, "is/away") == ["OFF", "ON"]


def test_a_clock_that_moves_in_leaps_needs_no_second_leap(stage):
    stage.turn("idle", readings=[("door", "on"), ("door", "off")])
    stage.now += 3600
    stage.turn("away", readings=[("bed", "off")])
    assert changes(stage, "is/away") == ["OFF", "ON"]


def test_a_crash_and_the_short_outage_after_it_flip_nothing(stage):
    stage.spend(30, "sleeping")
    stage.restart()
    stage.spend(1, UNKNOWN)
    stage.spend(1, "sleeping")
    assert changes(stage, "is/sleeping") == ["OFF", "ON"]
    assert changes(stage, "activity") == ["sleeping"]


def test_a_long_outage_shows_as_unknown_and_then_carries_on(stage):
    stage.spend(30, "sleeping")
    stage.spend(30, UNKNOWN)
    stage.follower.connected()
    stage.turn("sleeping")
    assert changes(stage, "is/sleeping") == ["OFF", "ON", "None", "ON"]
    assert changes(stage, "activity") == ["sleeping", "None", "sleeping"]
    assert changes(stage, "confidence") == ["100", "None", "100"]


def test_home_assistants_birth_gets_everything_again_with_the_description_first(stage):
    stage.spend(30, "sleeping")
    retained = dict(stage.sent)
    stage.sent.clear()
    stage.hear("homeassistant/status", "offline")
    assert not stage.sent
    stage.hear("homeassistant/status", "online")
    assert dict(stage.sent) == retained
    assert stage.sent[0][0] == DISCOVERY


def test_a_new_list_of_activities_removes_the_vanished_and_flips_nothing(stage):
    stage.spend(30, "sleeping")
    stage.adopt({"go_to_bed": BuiltIn.SLEEPING, "away": BuiltIn.AWAY, "piano": None})
    assert {"sleeping", "go_to_bed"} <= set(entities(stage)["activity"]["options"])
    stage.turn("go_to_bed")
    assert entities(stage)["activity"]["options"] == ["go_to_bed", "away", "piano"]
    assert changes(stage, "is/go_to_bed") == ["ON"]
    assert changes(stage, "is/away") == changes(stage, "is/piano") == ["OFF"]
    assert changes(stage, "is/sleeping") == ["OFF", "ON", ""]
    stage.restart()
    assert entities(stage)["is_sleeping"] == {"platform": "binary_sensor"}


def test_an_activity_that_returns_gets_its_entity_back(stage):
    original, meanings = entities(stage), stage.meanings
    stage.adopt({"away": BuiltIn.AWAY, "piano": None})
    stage.adopt(meanings)
    stage.turn("idle")
    assert entities(stage) == original | {"is_piano": {"platform": "binary_sensor"}}
    assert changes(stage, "is/cooking") == ["OFF", "", "OFF"]


def test_a_wavering_confidence_does_not_flood_the_recorder(stage):
    stage.spend(30, "relaxing")
    stage.sent.clear()
    for step in range(720):
        stage.spend(1 / 12, "relaxing", confidence=0.7 + step % 7 / 25)
        stage.follower.refresh()
    assert 6 <= len(stage.sent) <= 12


def test_the_button_asks_for_a_retraining(stage, database):
    stage.hear(f"{BASE}/retrain", "PRESS")
    assert Documents(database).get(RETRAIN_REQUEST) is not None


def test_retained_and_unreadable_commands_do_nothing(stage, database):
    stage.turn("idle")
    stage.hear(f"{BASE}/retrain", "PRESS", retained=True)
    stage.hear(f"{BASE}/label/set", "cooking", retained=True)
    with pytest.raises(ValueError, match="options"):
        stage.hear(f"{BASE}/label/set", "juggling")
    with pytest.raises(ValueError, match="PRESS"):
        stage.hear(f"{BASE}/retrain", "")
    assert Documents(database).get(RETRAIN_REQUEST) is None
    assert Labels(database).between() == []


class TestLabels:
    def choose(self, stage, choice):
        stage.turn("idle")
        stage.hear(f"{BASE}/label/set", choice)
        return stage.now

    def test_one_is_stored_at_once_and_ends_at_the_next_choice(self, stage, database):
        start = self.choose(stage, "piano")
        assert Labels(database).between() == [Label(start, start + 60, "piano")]
        stage.spend(40, "idle")
        stage.restart()
        second = self.choose(stage, "cooking")
        stage.spend(5, "idle")
        end = self.choose(stage, "(not set)")
        assert Labels(database).between() == [Label(start, second, "piano"), Label(second, end, "cooking")]
        assert changes(stage, "label") == ["(not set)", "piano", "cooking", "(not set)"]

    def test_one_ends_when_the_home_moves_on(self, stage, database):
        start = self.choose(stage, "piano")
        stage.spend(40, "idle")
        stage.turn("idle", episodes=[Episode(start + 30, None, "idle"), Episode(start + 300, None, "piano")])
        stage.turn("cooking", episodes=[Episode(start + 1800, None, "cooking")])
        assert Labels(database).between() == [Label(start, start + 1800, "piano")]
        assert changes(stage, "label")[-1] == "(not set)"

    def test_a_forgotten_one_ends_by_itself(self, stage, database):
        start = self.choose(stage, "showering")
        stage.spend(60, "idle")
        assert Labels(database).between() == [Label(start, start + 600, "showering")]

    def test_a_slip_of_the_finger_leaves_nothing(self, stage, database):
        self.choose(stage, "cooking")
        stage.now += 3
        self.choose(stage, "(not set)")
        assert Labels(database).between() == []

    def test_a_later_correction_wins(self, stage, database):
        start = self.choose(stage, "piano")
        Labels(database).add(Label(start, start + 300, "cooking"))
        stage.spend(10, "idle")
        assert [label.activity for label in Labels(database).between()] == ["cooking", "piano"]

    def test_the_select_is_cleared_when_its_activity_vanishes(self, stage):
        self.choose(stage, "cooking")
        stage.adopt({"away": BuiltIn.AWAY, "idle": BuiltIn.IDLE})
        assert changes(stage, "label")[-1] == "(not set)"
