"""streamhmm evaluate"""

import logging
from pathlib import Path

import click

from streamhmm.cli.file_options import HISTORY_FILE, check_output, file_options, labels_option
from streamhmm.cli.guessed_sensors import with_guessed_sensors
from streamhmm.cli.options import FILE, usual_config
from streamhmm.config import Config, load_config
from streamhmm.errors import UserError
from streamhmm.evaluation.cross_validation import MAX_DAYS, Evaluation, evaluate
from streamhmm.evaluation.days import by_day, latest_days
from streamhmm.evaluation.report import render_report
from streamhmm.evaluation.summary import as_text
from streamhmm.history import ReadOptions, read_events, read_history, read_labels
from streamhmm.home import DAY
from streamhmm.storage.database import open_database
from streamhmm.storage.journal import Journal
from streamhmm.storage.labels import Labels
from streamhmm.storage.stretches import end_of_record

log = logging.getLogger(__name__)


@click.command()
@click.argument("events", type=HISTORY_FILE, required=False)
@labels_option
@click.option(
    "--config",
    "config_path",
    type=FILE,
    envvar="STREAMHMM_CONFIG",
    help="The home's configuration. Without EVENTS, it has the same default as for `run`.",
)
@click.option("--report", "--output", type=FILE, help="Write an HTML page with timelines and confusions.")
@click.option(
    "--days",
    type=click.IntRange(2),
    default=MAX_DAYS,
    show_default=True,
    help="The latest labelled days to use.",
)
@file_options
def command(
    events: Path | None,
    labels: Path | None,
    config_path: Path | None,
    report: Path | None,
    days: int,
    options: ReadOptions,
) -> None:
    """Measure accuracy on your own labelled days, each tested on a model that has not seen it.

    Without EVENTS it uses the home's journal, and without --labels the labels stored with it.
    """
    config_path = config_path or (None if events else usual_config())
    config = load_config(config_path) if config_path else Config()
    if report:
        check_output(report, config, events, labels, config_path, config.model)
    if events:
        evaluation = _on_files(events, labels, config, days, options)
    else:
        evaluation = _on_journal(labels, config, days, options)
    click.echo(as_text(evaluation))
    if report:
        report.touch(mode=0o600)
        if report.is_file():  # rather than a pipe or a terminal
            report.chmod(0o600)
        report.write_text(render_report(evaluation, config.home.zone), encoding="utf-8")
        log.info("Open %s in a browser for each day's timeline.", report)


def _on_files(
    events: Path, labels: Path | None, config: Config, days: int, options: ReadOptions
) -> Evaluation:
    home = config.home
    if labels:
        readings, known = read_events(events, home, options), read_labels(labels, home, options)
    else:
        readings, rows, known = read_history(events, home, options)
        if known and not rows:
            raise UserError(f"{events} holds labels and no events; give it as --labels")
    home, readings = with_guessed_sensors(home, readings)
    return evaluate(readings, known, home, days, options.progress)


def _on_journal(labels: Path | None, config: Config, days: int, options: ReadOptions) -> Evaluation:
    home = config.home
    with open_database(config.state_dir, create=False) as database:
        known = read_labels(labels, home, options) if labels else Labels(database).between()
        journal, diary = Journal(database, home), by_day(known, home.zone)
        used = [diary[day] for day in latest_days(diary, journal.span(), days)]
        start, end = (used[0][0].start - 2 * DAY, used[-1][-1].end + 2 * DAY) if used else (0, 0)
        home, readings = with_guessed_sensors(home, journal.window(start, min(end, end_of_record(database))))
        return evaluate(readings, known, home, days, options.progress)
