import socket

from streamhmm.daemon.followers import web
from streamhmm.daemon.followers.web import WebFollower
from tests.support.waiting import free_port, is_listening
from tests.web.site import fetch


def test_the_page_shows_the_daemon_and_stops_with_it(rig_with):
    port = free_port()
    rig = rig_with([WebFollower], top=f"web.port = {port}")
    rig.say("fridge", "on")
    now = fetch(port, "/api/now").json
    assert now["belief"]["activity"] == rig.daemon.status().belief.activity
    assert [sensor["name"] for sensor in now["sensors"] if sensor["state"] == "on"] == ["fridge"]
    rig.daemon.close()
    assert not is_listening(port)


def test_a_busy_port_is_logged_once_and_taken_when_it_is_free(rig_with, caplog, monkeypatch):
    monkeypatch.setattr(web, "RETRY_SECONDS", 0)
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        rig = rig_with([WebFollower], top=f"web.port = {port}")
        rig.say("fridge", "on")
        assert rig.rows("fridge")[-1][1] == "on"
    assert caplog.text.count(f"cannot be served on 127.0.0.1 port {port}") == 1
    rig.wait(1)
    assert fetch(port, "/").status == 200
    rig.daemon.close()
