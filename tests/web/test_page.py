"""The page in a real browser."""

import pytest

from streamhmm.care import Alert, AlertKind
from streamhmm.home import Belief, Label, SensorStatus, State
from streamhmm.storage.alerts import Alerts
from streamhmm.storage.labels import Labels
from tests.support.waiting import eventually
from tests.web.site import serving

pytestmark = pytest.mark.browser

MARKUP = '<img src=x onerror="document.title=1"><b>'
VIEWS = ["now", "day", "month", "trends", "teach", "models"]


def live_a_morning(site, activity="cooking"):
    times = ("2026-03-28T22:00", "2026-03-30T07:00", "2026-03-30T07:30:10.250", "2026-03-30T09:00")
    site.record(*zip(times, ("sleeping", "idle", activity, "relaxing"), strict=True))


def stored(site):
    return Labels(site.database).between()


def test_now_follows_the_daemon_in_the_home_s_time(site, page):
    page.goto(site.address)
    page.get_by_role("heading", name="Cooking").wait_for()
    assert page.locator(".live").inner_text() == "12:00"
    assert "Fridge opened" in page.locator(".present").inner_text()
    now = site.at("2026-03-30T23:00")
    bed = SensorStatus(State.ON, "mqtt", changed=now - 300, battery_percent=8, battery_low=True)
    site.tell(belief=Belief(now, "sleeping", 0.9, {"sleeping": 0.9}), sensors={"bed": bed})
    page.get_by_role("heading", name="Sleeping").wait_for()
    assert page.locator(".sensors li").inner_text().split("\n") == [
        "Bed",
        "Occupied · 5 min",
        "Battery low, 8%",
    ]


def test_two_taps_relabel_an_episode_and_one_undoes_it(site, page):
    live_a_morning(site)
    page.goto(f"{site.address}#day")
    page.get_by_role("button", name="Cooking").tap()
    page.get_by_role("dialog").get_by_role("button", name="Showering").tap()
    page.get_by_text("Corrected").wait_for()
    assert stored(site) == [
        Label(site.at("2026-03-30T07:30:10.250"), site.at("2026-03-30T09:00"), "showering")
    ]
    page.get_by_role("button", name="Undo").tap()
    page.get_by_text("Corrected").wait_for(state="detached")
    assert stored(site) == []


def test_the_timeline_takes_a_tap_or_a_drag(site, page):
    live_a_morning(site)
    page.goto(f"{site.address}#day/2026-03-30/morning")
    box = page.locator(".marking").bounding_box()
    y = box["y"] + 10
    page.touchscreen.tap(box["x"] + box["width"] * 2 / 6, y)
    page.get_by_text("Recognised as Cooking").wait_for()
    page.keyboard.press("Escape")
    page.mouse.move(box["x"] + box["width"] * 4 / 6, y)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 1 / 6, y, steps=3)
    page.mouse.up()
    page.get_by_role("dialog").get_by_role("button", name="Away").click()
    (label,) = eventually(lambda: stored(site))
    assert label[:2] == pytest.approx((site.at("2026-03-30T07:00"), site.at("2026-03-30T10:00")), abs=120)


def test_typed_times_are_the_home_s_and_a_slip_is_explained(site, page):
    page.goto(f"{site.address}#teach")
    page.get_by_role("button", name="Mark a stretch").tap()
    page.get_by_label("From").fill("2026-03-29T01:00")
    page.get_by_label("Until").fill("2026-03-29T00:30")
    page.get_by_label("Another activity").fill("piano")
    page.keyboard.press("Enter")
    page.get_by_text("is not after the start").wait_for()
    page.get_by_label("Until").fill("2026-03-29T04:00")
    page.get_by_role("button", name="Save").tap()
    start = site.at("2026-03-29T01:00")
    assert eventually(lambda: stored(site)) == [Label(start, start + 2 * 3600, "piano")]


def test_a_question_is_answered_by_keyboard_and_focus_survives_updates(site, page):
    live_a_morning(site)
    page.goto(site.address)
    page.locator(".present").wait_for()

    def tab_to(text):
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.innerText") == text:
                return
        pytest.fail(f"Tab never reaches {text}")

    tab_to("Teach")
    page.keyboard.press("Enter")
    page.get_by_text("Was this right?").wait_for()
    tab_to("No, it was…")
    site.tell(belief=site.status.belief._replace(time=site.at("2026-03-30T12:01")))
    page.get_by_text("12:01").wait_for()
    page.keyboard.press("Enter")
    tab_to("Grooming")
    page.keyboard.press("Enter")
    assert [label.activity for label in eventually(lambda: stored(site))] == ["grooming"]


def test_an_alert_is_snoozed_with_one_tap(site, page):
    Alerts(site.database).record(Alert(site.at("2026-03-30T11:00"), AlertKind.INACTIVITY, "No sign of life"))
    page.goto(site.address)
    page.get_by_role("alert").get_by_role("button", name="8 hours").tap()
    page.get_by_text("is snoozed until 20:00").wait_for()


def test_every_view_keeps_names_as_text_fits_a_phone_and_stays_on_this_host(tmp_path, page):
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    with serving(tmp_path, name=MARKUP, sensors={MARKUP: {}, "w" * 80: {}}) as site:
        live_a_morning(site, MARKUP)
        Labels(site.database).add(
            Label(site.at("2026-03-30T07:00"), site.at("2026-03-30T07:20"), "constructor")
        )
        Alerts(site.database).record(Alert(site.at("2026-03-30T11:00"), AlertKind.OUTAGE, MARKUP))
        site.tell(belief=Belief(site.status.belief.time, MARKUP, 1, {MARKUP: 1}, (MARKUP,)))
        for view in VIEWS:
            page.goto(f"{site.address}#{view}")
            page.locator(f'main > [data-key="{view}"]').wait_for()
            assert page.locator("main img, b").count() == 0
            assert MARKUP in page.locator("main").inner_text() or view in ("trends", "models")
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), view
    assert all(address.startswith(site.address) for address in addresses)
    page.get_by_text("streamhmm is not answering").wait_for()


def test_the_secret_is_asked_for_once(tmp_path, page):
    with serving(tmp_path, web={"secret": "correct horse battery"}) as site:
        page.goto(site.address)
        for guess, outcome in [("wrong", "That is not the secret"), ("correct horse battery", "80% sure")]:
            page.get_by_label("Secret").fill(guess)
            page.keyboard.press("Enter")
            page.get_by_text(outcome).wait_for()
        page.reload()
        page.get_by_text("80% sure").wait_for()
