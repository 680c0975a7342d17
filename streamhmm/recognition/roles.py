"""What a sensor's kind and room say about it, and which sensors speak with one voice."""

from enum import StrEnum
from typing import NamedTuple

from streamhmm.home import Home, Kind, Room, Sensor


class Role(StrEnum):
    ENTRANCE = "entrance"
    PRESENCE = "presence"
    BED = "bed"
    SEAT = "seat"
    TOILET = "toilet"
    SHOWER = "shower"
    BASIN = "basin"
    FOOD = "food"  # anything that is used in the kitchen
    # The rest only say where someone is.
    KITCHEN = "kitchen"
    BEDROOM = "bedroom"
    BATHROOM = "bathroom"
    LAVATORY = "lavatory"
    LIVING = "living"
    ELSEWHERE = "elsewhere"


class Channel(NamedTuple):
    """Sensors that count as one: either of two doors lets someone out, and ten motion sensors in a room
    are not ten witnesses."""

    role: Role
    pets: bool
    sensor: str = ""  # of one that stands alone, because only labels can tell what it means


# For how many steps "on" can mean "in use". The level of other kinds means nothing: doors rest open.
LONGEST_HOLD = {
    Kind.BED: 16 * 60,
    Kind.SEAT: 8 * 60,
    Kind.PRESENCE: 365 * 24 * 60,
    Kind.SHOWER: 40,
    Kind.SINK: 15,
    Kind.TOILET: 20,
    Kind.APPLIANCE: 60,
    Kind.MOTION: 30,
}

_OWN_ROLES = {
    Kind.ENTRANCE: Role.ENTRANCE,
    Kind.PRESENCE: Role.PRESENCE,
    Kind.BED: Role.BED,
    Kind.SEAT: Role.SEAT,
    Kind.TOILET: Role.TOILET,
    Kind.SHOWER: Role.SHOWER,
    Kind.FRIDGE: Role.FOOD,
}
_PLACES = {
    Room.KITCHEN: Role.KITCHEN,
    Room.BEDROOM: Role.BEDROOM,
    Room.BATHROOM: Role.BATHROOM,
    Room.TOILET: Role.LAVATORY,
    Room.LIVING: Role.LIVING,
}
_USUAL_ROOMS = {
    Kind.ENTRANCE: Room.HALL,
    Kind.BED: Room.BEDROOM,
    Kind.SEAT: Room.LIVING,
    Kind.TOILET: Room.BATHROOM,
    Kind.SHOWER: Room.BATHROOM,
    Kind.SINK: Room.BATHROOM,
    Kind.FRIDGE: Room.KITCHEN,
}


def room_of(sensor: Sensor) -> Room:
    return sensor.room or _USUAL_ROOMS.get(sensor.kind, Room.OTHER)


def role_of(sensor: Sensor) -> Role:
    room = room_of(sensor)
    if sensor.kind is Kind.SEAT and room is Room.KITCHEN:
        return Role.KITCHEN
    if sensor.kind in _OWN_ROLES:
        return _OWN_ROLES[sensor.kind]
    if room is Room.KITCHEN and sensor.kind in (Kind.CUPBOARD, Kind.APPLIANCE, Kind.SINK):
        return Role.FOOD
    if room in (Room.BATHROOM, Room.TOILET) and sensor.kind is Kind.SINK:
        return Role.BASIN
    return _PLACES.get(room, Role.ELSEWHERE)


def channel_of(name: str, sensor: Sensor) -> Channel:
    role = role_of(sensor)
    alone = sensor.kind is Kind.OTHER or (role is Role.ELSEWHERE and sensor.kind is not Kind.MOTION)
    return Channel(role, sensor.pets, name if alone else "")


def channels_of(home: Home) -> tuple[list[Channel], list[int]]:
    """The home's channels, and the number of each sensor's."""
    own = [channel_of(name, sensor) for name, sensor in home.sensors.items()]
    numbers = {channel: number for number, channel in enumerate(sorted(set(own)))}
    return list(numbers), [numbers[channel] for channel in own]
