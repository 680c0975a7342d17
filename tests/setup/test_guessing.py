import pytest

from streamhmm.setup.findings import Sense
from streamhmm.setup.guessing import guess_kind, guess_room


@pytest.mark.parametrize(
    ("label", "sense", "kind", "room"),
    [
        ("FrontDoor2", "contact", "entrance", "hall"),
        ("Haustür", "contact", "entrance", "hall"),
        ("Entrance motion", "occupancy", "motion", None),
        ("Bedroom door", "contact", "door", "bedroom"),
        ("Bed room sensor", "occupancy", "motion", "bedroom"),
        ("Bed", "occupancy", "bed", "bedroom"),
        ("Under-bed PIR", "occupancy", "motion", None),
        ("Bed mat", "moisture", "bed", "bedroom"),
        ("Lounge armchair", "vibration", "seat", "living"),
        ("Toilet motion", "motion", "motion", "toilet"),
        ("Toilet door", "contact", "door", "toilet"),
        ("Toilet seat", "contact", "toilet", "toilet"),
        ("Bathroom toilet flush", "contact", "toilet", "bathroom"),
        ("Shower", "motion", "shower", "bathroom"),
        ("Shower room", "motion", "motion", "bathroom"),
        ("Bedroom entrance", "contact", "door", "bedroom"),
        ("Door/Window 2 front door", "contact", "entrance", "hall"),
        ("Microwave door", "contact", "appliance", "kitchen"),
        ("Kitchen cutlery drawer", "contact", "cupboard", "kitchen"),
        ("Kitchen window", "contact", "other", "kitchen"),
        ("Living room presence", "occupancy", "motion", "living"),
        ("Mum's phone", "occupancy", "presence", None),
        ("0x00aa00bb00cc0001", "contact", "door", None),
        ("Garage door", "unstated", "door", "other"),
    ],
)
def test_kind_and_room(label, sense, kind, room):
    guessed = guess_kind(label, Sense(sense))
    assert (guessed, guess_room(label, "", guessed)) == (kind, room)


@pytest.mark.parametrize(
    ("label", "sense"),
    [
        ("Sink leak", "moisture"),
        ("Fridge plug", "power"),
        ("Door battery", "unstated"),
        ("Workday", "unstated"),
    ],
)
def test_what_says_nothing_of_people_gets_no_kind(label, sense):
    assert guess_kind(label, Sense(sense)) is None


def test_the_area_outranks_the_name():
    assert guess_room("Kitchen door", "Hallway", "door") == "hall"
