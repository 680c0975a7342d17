import pytest

from streamhmm.errors import UserError
from streamhmm.history import DateOrder, ReadOptions, read_events
from streamhmm.home import HOUR, format_time
from tests.history.samples import EVENTS, HOME, ZONE, at


@pytest.fixture
def read(file):
    def times(*texts, **options):
        path = file(EVENTS.replace(",", ";") + "".join(f"{text};bed;on\n" for text in texts))
        return [reading.time for reading in read_events(path, HOME, ReadOptions(**options))]

    return times


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-14T19:15:02",
        "2026-03-14 18:15:02Z",
        "2026-03-14T13:15:02-05:00",
        "2026-03-14 18:15:02 UTC",
        "2026-3-14 20:15:02 +0200",
        "2026/03/14 19:15:02",
        "14/03/2026 19:15:02",
        "14.03.2026, 19:15:02,000",
        "3/14/2026 7:15:02 PM",
        "3/14/26 7:15:02pm",
        "14 Mar 2026 19:15:02",
        "14-Mar-26 19:15:02",
        "Saturday, March 14th, 2026 at 7:15:02\u202fp.m.",
        "46095.802106",
        "46095,8021064815",
        "1773512102",
        "1773512102000",
    ],
)
def test_spellings_of_one_moment(read, text):
    assert read(text) == [at("2026-03-14T19:15:02")]


def test_the_ends_of_the_day(read):
    assert read("14 Mar 2026 12:00 AM", "14 Mar 2026 12:00 PM", "2026-03-14 24:00") == [
        at("2026-03-14T00:00"),
        at("2026-03-14T12:00"),
        at("2026-03-15T00:00"),
    ]


def test_milliseconds_are_not_mistaken_for_an_iso_date(read):
    assert read("2001011231200") == [2001011231.2]


@pytest.mark.parametrize(
    "text",
    [
        "07:15",
        "2026-02-30 07:15",
        "2026-03-04 25:00",
        "4 Mar 7:15",
        "0001-01-01",
        "9999-12-31T23:59",
        "12",
        "",
    ],
)
def test_impossible_times_are_bad_rows(read, text):
    with pytest.raises(UserError, match="line 2"):
        read(text)


def test_a_time_past_the_latest_is_a_bad_row(read):
    with pytest.raises(UserError, match=r"line 3: .* in the future"):
        read("2026-03-04T07:00", "2062-03-04T07:00", latest=at("2027-01-01"))


def test_an_ambiguous_date_names_the_option(read):
    with pytest.raises(
        UserError, match=r"line 3: the date 03/04/2026 .*--date-order dmy or --date-order mdy"
    ):
        read("03/03/2026 07:00", "03/04/2026 07:00")
    assert read("03/04/2026 07:00", date_order=DateOrder.DMY) == [at("2026-04-03T07:00")]
    assert read("03/04/2026 07:00", date_order=DateOrder.MDY) == [at("2026-03-04T07:00")]


def test_a_later_date_settles_the_order(read):
    assert read("03/04/2026 07:00", "03/13/2026 07:00")[0] == at("2026-03-04T07:00")
    assert read("03/04/2026 07:00", "13/04/2026 07:00")[0] == at("2026-04-03T07:00")


def test_dates_in_both_orders_are_refused(read):
    with pytest.raises(UserError, match="--date-order"):
        read("13/04/2026 07:00", "04/14/2026 07:00")


def test_a_short_year_could_come_first(read):
    with pytest.raises(UserError, match="--date-order dmy or --date-order ymd"):
        read("26-03-14 07:00")


def test_dots_put_the_day_first(read):
    assert read("03.04.2026 07:00") == [at("2026-04-03T07:00")]


def test_the_repeated_hour_follows_the_order_of_the_rows(read, caplog):
    times = [at("2026-10-20") + 600 * step for step in range(1500)]
    assert read(*(format_time(time, ZONE)[:19] for time in times)) == times
    assert "line 734 and 11 more: the clocks in Europe/Madrid went back" in caplog.text


def test_the_skipped_hour_keeps_rows_in_order(read, caplog):
    change = at("2026-03-29T03:00")
    assert read("2026-03-29T01:00", "2026-03-29T02:50", "2026-03-29T03:05") == [
        change - HOUR,
        change,
        change + 300,
    ]
    assert "line 3: the clocks in Europe/Madrid skipped this time" in caplog.text


def test_times_with_and_without_an_offset_can_be_mixed(read):
    assert read("2026-07-01T07:00", "2026-07-01T06:00Z") == [at("2026-07-01T07:00"), at("2026-07-01T08:00")]
