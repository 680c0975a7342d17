import socket
import stat

import pytest
from pydantic import ValidationError

from streamhmm.config.web import WebConfig
from streamhmm.storage.labels import Labels
from streamhmm.web.access import SECRET_FILE, Access
from tests.web.site import serving

LABEL = {"activity": "cooking", "start": "11:00"}
SECRET = "a secret of some length ñ"


@pytest.mark.parametrize("host", ["localhost:1234", "127.0.0.1", "[::1]:1234", "LOCALHOST."])
def test_this_machine_s_names_work_on_any_port_for_tunnels(site, host):
    assert site.fetch("/api/now", Host=host).status == 200


@pytest.mark.parametrize("host", ["elsewhere.test", "localhost.elsewhere.test", "192.0.2.1", "[", ""])
@pytest.mark.parametrize("path", ["/", "/api/now"])
def test_another_name_for_this_address_is_refused(site, host, path):
    # Some versions of Waitress turn a malformed name away themselves.
    assert site.fetch(path, Host=host).status in ((400, 403) if host == "[" else (403,))


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": "\xff"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site"},
    ],
)
def test_another_site_can_neither_read_nor_change(site, headers):
    assert site.fetch("/api/now", **headers).status == 403
    assert site.fetch("/api/labels", "POST", LABEL, **headers).status == 403
    assert Labels(site.database).between() == []
    assert site.fetch("/", **headers).status == 200  # a link from a dashboard


def test_what_a_form_could_send_is_refused(site):
    assert site.fetch("/api/retrain", "POST", "{}", Content_Type="text/plain").status == 415


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/api/now", "/missing"])
def test_every_answer_carries_the_policy(site, path):
    headers = site.fetch(path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == ("no-store" if "api" in path else "no-cache")


@pytest.mark.parametrize("path", ["../app.py", "%2e%2e/app.py", "views", "a%00.js", "x" * 5000])
def test_only_the_page_s_own_files_are_served(site, path):
    assert site.fetch(f"/static/{path}").status == 404


def test_a_large_request_is_refused_before_it_is_sent(site):
    assert site.fetch("/api/labels", "POST", Content_Length="100000000").status == 413


def test_silent_connections_do_not_hold_up_the_page(site):
    silent = [socket.create_connection(("127.0.0.1", site.port)) for _ in range(20)]
    assert site.fetch("/api/now").status == 200
    for connection in silent:
        connection.close()


def test_a_secret_guards_reading_and_writing(tmp_path):
    with serving(tmp_path, web={"secret": SECRET}) as site:
        assert site.fetch("/api/now").status == 401
        assert site.fetch("/api/labels", "POST", LABEL, Authorization="Bearer wrong").status == 401
        assert site.fetch("/api/now", Cookie=f"streamhmm-{site.port}=\xff").status == 401
        assert site.fetch("/api/session", "POST", {"secret": "wrong"}).status == 403
        cookie = site.fetch("/api/session", "POST", {"secret": SECRET}).headers["Set-Cookie"]
        assert "httponly" in cookie.lower()
        assert "samesite=strict" in cookie.lower()
        assert site.fetch("/api/now", Cookie=cookie.split(";")[0]).status == 200
        assert site.fetch("/api/now", Authorization=f"Bearer {SECRET}".encode()).status == 200


@pytest.mark.parametrize("web", [{"host": "0.0.0.0"}, {"host": "::"}, {"names": ["Pi.Example.test"]}])
def test_serving_others_always_needs_a_secret_which_is_made_once_and_kept_private(site, web):
    config = site.config.model_copy(update={"web": WebConfig(**web)})
    path = config.state_dir / SECRET_FILE
    access = Access(config)
    assert not access.admits("", "")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert Access(config).admits(access.ticket, "")
    assert access.is_secret(path.read_text())
    assert access.answers_to("192.0.2.1:8787")
    assert access.answers_to(f"{socket.gethostname().split('.')[0]}.local")
    assert access.answers_to("pi.example.test") == ("names" in web)

    path.write_text("")
    assert not Access(config).admits(access.ticket, "")


@pytest.mark.parametrize(
    "web", [{"secret": "short"}, {"secret": " " * 20}, {"host": "lan"}, {"names": ["http://pi"]}]
)
def test_unsound_settings_are_refused(web):
    with pytest.raises(ValidationError):
        WebConfig(**web)


@pytest.mark.parametrize("stranger", ["a@b=1", "flag", 'prefs={"a": 1}'])
def test_cookies_of_other_programs_on_this_host_do_no_harm(tmp_path, stranger):
    with serving(tmp_path, web={"secret": SECRET}) as site:
        ours = site.fetch("/api/session", "POST", {"secret": SECRET}).headers["Set-Cookie"].split(";")[0]
        assert site.fetch("/api/now", Cookie=stranger).status == 401
        assert site.fetch("/api/now", Cookie=f"{ours}; {stranger}").status == 200
        assert site.fetch("/api/now", Cookie=f"{stranger}; {ours}").status == 200
