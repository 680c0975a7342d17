"""From a tap on the page to a new model in the running daemon, and back."""

import pytest

from streamhmm.config import load_config
from streamhmm.demo.stage import write_history
from streamhmm.simulation import FLAT, simulate
from streamhmm.storage.models import Models
from tests.support.homes import serial_line, settings
from tests.support.waiting import eventually, free_port
from tests.web.site import fetch

pytestmark = pytest.mark.browser


def test_a_label_given_on_the_page_changes_the_next_retrained_model(page, daemon_for, database, pty):
    simulation, port = simulate(FLAT, days=14, seed=3), free_port()
    daemon = daemon_for(settings(simulation.home, pty=pty, web_port=port))
    write_history(load_config(daemon.config), simulation.readings)
    daemon.start().wait_for_log("The page is at").wait_for_log("serial.hub")
    pty.write(serial_line(simulation.readings[-1], simulation.home.zone))

    def activities_in_use():
        answer = fetch(port, "/api/now").json["belief"]
        return {activity for activity, _ in answer["posterior"]} if answer else set()

    assert "sleeping" in eventually(activities_in_use)
    page.goto(f"http://127.0.0.1:{port}/#day/2025-01-15/night")
    page.get_by_role("button", name="Sleeping").last.tap()
    page.get_by_label("Another activity").fill("in_bed")
    page.get_by_role("button", name="Save").tap()
    page.get_by_text("Corrected").wait_for()

    page.get_by_role("link", name="Models").tap()
    page.get_by_role("button", name="Retrain now").tap()
    page.locator(".decisions li").wait_for(timeout=150_000)
    assert "Switched to model 1" in page.locator(".decisions").inner_text()
    assert "in_bed" in Models(database).load(1).activities
    eventually(lambda: "in_bed" in activities_in_use())

    page.get_by_role("button", name="Roll back").tap()
    eventually(lambda: "in_bed" not in activities_in_use())
    assert daemon.stop() == 0
