"""The routes, and the checks that every request passes first."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from wsgiref.types import WSGIApplication

from bottle import Bottle, HTTPError, request, response, static_file

from streamhmm.config import Config
from streamhmm.errors import UserError
from streamhmm.home import DAY, Status
from streamhmm.labelling.messages import Message
from streamhmm.storage.database import open_database
from streamhmm.web import days, models, now, teaching, trends
from streamhmm.web.access import Access, is_own_site
from streamhmm.web.scene import Json, Scene

_STATIC = Path(__file__).with_name("static")
# Stated here because a system's table of types can be missing or wrong, and browsers are strict.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_ROUTES: dict[str, Callable[..., Json]] = {
    "GET now": now.show,
    "GET outlook": now.show_outlook,
    "POST snoozes": now.snooze,
    "DELETE snoozes": now.resume,
    "GET days/<day>": days.show_day,
    "GET months/<last_day>": days.show_month,
    "GET trends/<days:re:[0-9]{1,3}>": trends.show,
    "GET questions": teaching.show,
    "POST labels": teaching.add,
    "DELETE labels/<label_id:re:[0-9]{1,18}>": teaching.undo,
    "GET models": models.show,
    "POST retrain": models.retrain,
    "POST models/<model_id:re:[0-9]{1,18}>/use": models.roll_back,
    "POST models/starting/use": models.reset,
}


class _SignIn(Message):
    secret: str


def build_app(config: Config, status: Callable[[], Status]) -> WSGIApplication:
    access = Access(config)
    cookie = f"streamhmm-{config.web.port}"  # browsers share cookies among a host's ports

    def answer(view: Callable[..., Json], **arguments: str) -> Json:
        if not access.admits(_cookie(cookie), _header("Authorization") or ""):
            raise HTTPError(401, "this page needs its secret", WWW_Authenticate="Bearer")
        with open_database(config.state_dir, create=False) as database:
            database.execute("PRAGMA cache_size = 64")  # pages; a view reads each of them once
            return view(Scene(config, database, status(), request.body.read()), **arguments)

    def sign_in() -> Json:
        if not access.is_secret(_SignIn.read(request.body.read()).secret):
            raise HTTPError(403, "that is not the secret")
        secure = (_header("Origin") or "").startswith("https:")
        options = {"max_age": 365 * DAY, "httponly": True, "samesite": "strict", "secure": secure}
        response.set_cookie(cookie, access.ticket, path="/api/", **options)
        return {}

    app = Bottle()
    app.default_error_handler = lambda error: _as_json({"error": error.body})
    app.add_hook("before_request", partial(_check_request, access))
    app.add_hook("after_request", _add_headers)
    app.route("/", "GET", partial(_static, "index.html"))
    app.route("/static/<name:path>", "GET", _static)
    app.route("/api/session", "POST", partial(_serve_json, sign_in))
    for route, view in _ROUTES.items():
        method, path = route.split()
        app.route(f"/api/{path}", method, partial(_serve_json, partial(answer, view)))
    application: WSGIApplication = app
    return application


def _check_request(access: Access) -> None:
    host = _header("Host") or ""
    if not access.answers_to(host):
        raise HTTPError(403, "this page does not go by that name; use its address, or add it to [web] names")
    # Any site may link to the page, whose files hold nothing of the home.
    is_api = request.path.startswith("/api/")
    if is_api and not is_own_site(host, _header("Origin"), _header("Sec-Fetch-Site")):
        raise HTTPError(403, "other sites may not use this page")
    if request.method == "POST" and not request.content_type.startswith("application/json"):
        raise HTTPError(415, "send JSON, with Content-Type: application/json")


def _header(name: str) -> str | None:
    value: str | None = request.headers.raw(name)
    return value and value.encode("latin-1").decode(errors="replace")


def _cookie(name: str) -> str:
    """Bottle's reader gives up at an odd cookie, and browsers send those of every port on this host."""
    pairs = (each.strip().partition("=") for each in (_header("Cookie") or "").split(";"))
    return next((value for key, _, value in pairs if key == name), "")


def _add_headers() -> None:
    for name, value in _HEADERS.items():
        response.set_header(name, value)
    response.set_header("Cache-Control", "no-store" if request.path.startswith("/api/") else "no-cache")


def _static(name: str) -> Any:
    path = _STATIC / name
    if path not in _STATIC.rglob("*.*"):
        raise HTTPError(404, "there is no such file")
    return static_file(name, _STATIC, mimetype=_TYPES.get(path.suffix, True))


def _serve_json(handler: Callable[..., Json], **arguments: str) -> str:
    try:
        return _as_json(handler(**arguments))
    except UserError as error:
        raise HTTPError(400, str(error)) from None


def _as_json(content: Json) -> str:
    response.content_type = "application/json"
    return json.dumps(content, separators=(",", ":"))
