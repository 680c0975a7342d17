"""streamhmm init"""

import shlex
from pathlib import Path
from typing import Any

import click
from pydantic import ValidationError

from streamhmm.cli.options import FILE, usual_config
from streamhmm.config import Config
from streamhmm.config.mistakes import explain_values
from streamhmm.errors import UserError
from streamhmm.setup.collecting import collect
from streamhmm.setup.dialogue import ask_about_each, show_notes, show_proposals
from streamhmm.setup.proposing import announcement_topics, gather_warnings, survey
from streamhmm.setup.writing import check_is_new, configuration, write_new
from streamhmm.transports.broker_login import BrokerLogin


@click.command()
@click.option("--output", "--config", type=FILE, default="home.toml", show_default=True, help="A new file.")
@click.option("--host", help="The broker.  [default: localhost]")
@click.option("--port", type=click.IntRange(1, 65535), help="[default: 1883, or 8883 with --tls]")
@click.option("--username", help="The login at the broker; the password is asked for unless it is given.")
@click.option("--password", envvar="STREAMHMM_MQTT_PASSWORD", show_envvar=True, help="Written into the file.")
@click.option("--password-file", type=FILE, help="A file that holds the password, which stays there.")
@click.option("--tls", is_flag=True, help="Encrypt, and verify the broker's certificate.")
@click.option("--ca-file", type=FILE, help="The certificate to verify it with; implies --tls.")
@click.option("--discovery-prefix", default="homeassistant", show_default=True, help="Home Assistant's.")
@click.option("--timezone", help="Such as Europe/Madrid.  [default: the system's]")
@click.option("--yes", "-y", is_flag=True, help="Accept every proposal, and ask nothing.")
def command(output: Path, discovery_prefix: str, timezone: str | None, yes: bool, **broker: Any) -> None:
    """Find the sensors on an MQTT broker, propose a kind and room for each, and write a configuration."""
    check_is_new(output)
    mqtt = _mqtt_keys(broker, may_ask=not yes)
    config = _checked(mqtt=mqtt, homeassistant={"prefix": discovery_prefix}, timezone=timezone)
    assert config.mqtt
    login = BrokerLogin(config.mqtt)
    click.echo(f"Listening to {login} ...", err=True)
    proposals, left_out = survey(collect(login, announcement_topics(discovery_prefix)), discovery_prefix)
    show_proposals(proposals)
    show_notes({f"Left out, {reason}:": labels for reason, labels in left_out.items()})
    if proposals and not yes and not click.confirm("\nAre these right?", default=True):
        proposals = list(ask_about_each(proposals))
    text = configuration(config.timezone, mqtt, discovery_prefix, proposals)
    write_new(output, text, private="password" in mqtt)
    show_notes({f"{warning} Sensors:": names for warning, names in gather_warnings(proposals).items()})
    option = "" if output == usual_config() else f" --config {shlex.quote(str(output))}"
    if proposals:
        click.echo(f"\nWrote {output}. Open a door while `streamhmm watch{option}` runs, to check it.")
    else:
        click.echo(f"\nWrote {output}, without sensors; its last lines show how to add them.")
        click.echo("If yours are still to be paired, delete it afterwards and run `streamhmm init` again.")


def _mqtt_keys(options: dict[str, Any], may_ask: bool) -> dict[str, Any]:
    """The [mqtt] table, from the options and from questions about what they leave open."""
    keys = {"host": "localhost"} | {key: value for key, value in options.items() if value}
    if may_ask and not options["host"]:
        keys["host"] = click.prompt("MQTT broker", default=keys["host"])
        if not options["username"]:
            keys["username"] = click.prompt("User name, if any", default="", show_default=False)
    if may_ask and keys.get("username") and not keys.keys() & {"password", "password_file"}:
        keys["password"] = click.prompt("Password", default="", hide_input=True, show_default=False)
    for key in keys.keys() & {"password_file", "ca_file"}:
        keys[key] = options[key].absolute()  # the configuration may be written to another folder
    if "ca_file" in keys:
        keys["tls"] = True
    return {key: value for key, value in keys.items() if value}


def _checked(**sections: Any) -> Config:
    try:
        return Config.model_validate({key: value for key, value in sections.items() if value})
    except ValidationError as error:
        raise UserError("\n".join(explain_values(Config, error))) from None
