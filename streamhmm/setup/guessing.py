"""A sensor's kind and room, from its name and from what it measures."""

import re
from collections.abc import Mapping
from typing import TypeVar

from streamhmm.home import Kind, Room
from streamhmm.homeassistant.topics import readable
from streamhmm.setup.findings import Sense

Guess = TypeVar("Guess")

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z0-9])")  # as in FrontDoor2

# English, then German, Dutch, French and Spanish, without accents. The first match wins.
_ROOMS = {
    Room.BATHROOM: "bathroom showerroom bath ensuite en_suite badezimmer bad badkamer salle_de_bain bano",
    Room.TOILET: "toilet toiletroom wc restroom cloakroom toilette toilettes aseo",
    Room.BEDROOM: "bedroom bedside schlafzimmer slaapkamer chambre dormitorio",
    Room.KITCHEN: "kitchen pantry kuche kueche keuken cuisine cocina",
    Room.LIVING: "living livingroom lounge sittingroom familyroom wohnzimmer woonkamer salon sejour",
    Room.HALL: "hall hallway corridor landing foyer entryway flur diele gang couloir pasillo",
    Room.OTHER: "office study garage basement cellar attic laundry laundryroom garden buro keller bureau",
}
_THINGS = {
    Kind.PRESENCE: "phone iphone smartphone handy telefoon telephone movil",
    Kind.FRIDGE: "fridge freezer refrigerator kuhlschrank kuehlschrank koelkast frigo nevera",
    Kind.APPLIANCE: "kettle microwave oven stove hob cooker toaster coffee dishwasher wasserkocher "
    "mikrowelle backofen herd waterkoker magnetron bouilloire micro_ondes microondas horno",
    Kind.CUPBOARD: "cupboard cabinet drawer pantry wardrobe closet "
    "schrank schublade kast lade placard armario",
    Kind.BED: "bed mattress bett lit cama",
    Kind.SEAT: "sofa couch chair armchair recliner seat sessel stuhl stoel canape fauteuil sillon",
    Kind.SHOWER: "shower dusche douche ducha",
    Kind.SINK: "sink basin tap faucet waschbecken wastafel lavabo evier fregadero",
    Kind.TOILET: "toilet wc flush cistern spulung",
    Kind.ENTRANCE: "entrance entry front_door frontdoor main_door back_door backdoor side_door "
    "haustur haustuer wohnungstur eingang voordeur achterdeur entree entrada",
}
_DOOR = "door tur tuer deur porte puerta"
_SENSES = {
    Sense.MOTION: "motion pir movement bewegung beweging mouvement movimiento",
    Sense.OCCUPANCY: "occupancy occupied presence radar mat pressure",
    Sense.CONTACT: f"contact reed {_DOOR}",
    Sense.MOISTURE: "leak flood",
}
_WINDOW = "window fenster raam fenetre ventana"
_DIAGNOSTIC = "battery tamper connectivity update problem"  # for sources that give no device class

_INNER_ROOMS = {Room.BEDROOM, Room.BATHROOM, Room.TOILET}
_FURNITURE = {Kind.BED, Kind.SEAT}
_PLUMBING = {Kind.SHOWER, Kind.SINK, Kind.TOILET}
# What each sense can tell about; elsewhere the word only names the place, as in "toilet motion".
_THINGS_SENSED = {
    Sense.CONTACT: set(Kind) - {Kind.PRESENCE},
    Sense.MOTION: {Kind.SHOWER, Kind.SINK},
    Sense.OCCUPANCY: {Kind.PRESENCE, Kind.SHOWER, Kind.SINK, *_FURNITURE},
    Sense.VIBRATION: set(Kind) - {Kind.PRESENCE},
    Sense.MOISTURE: {Kind.SHOWER, *_FURNITURE},  # leak sensors are often rewired to a mat
    Sense.POWER: {Kind.APPLIANCE},
    Sense.UNSTATED: set(Kind),
}
_OTHERWISE = {
    Sense.CONTACT: Kind.DOOR,
    Sense.MOTION: Kind.MOTION,
    Sense.OCCUPANCY: Kind.MOTION,
    Sense.VIBRATION: Kind.OTHER,
}
_USUAL_ROOMS = {
    Kind.BED: Room.BEDROOM,
    Kind.FRIDGE: Room.KITCHEN,
    Kind.APPLIANCE: Room.KITCHEN,
    Kind.ENTRANCE: Room.HALL,
    Kind.SHOWER: Room.BATHROOM,
}


def guess_kind(label: str, sense: Sense) -> Kind | None:
    """None if nothing suggests that it tells what people do, as with a leak alarm or a lamp's meter."""
    if sense is Sense.UNSTATED and _mentions(label, _DIAGNOSTIC):
        return None
    named_sense = _first(_SENSES, label)
    if sense is Sense.UNSTATED or (sense, named_sense) == (Sense.OCCUPANCY, Sense.MOTION):
        sense = named_sense or sense
    things = {kind: words for kind, words in _THINGS.items() if kind in _THINGS_SENSED[sense]}
    kind, is_door = _first(things, label), _mentions(label, _DOOR)
    if sense in (Sense.CONTACT, Sense.UNSTATED) and _mentions(label, _WINDOW) and not is_door:
        return Kind.OTHER
    if kind is Kind.SEAT and _mentions(label, things.get(Kind.TOILET, "")):
        return Kind.TOILET
    if (kind in _PLUMBING and is_door) or (kind is Kind.ENTRANCE and _first(_ROOMS, label) in _INNER_ROOMS):
        return Kind.DOOR
    return kind or _OTHERWISE.get(sense)


def guess_room(label: str, area: str, kind: Kind) -> Room | None:
    if kind is Kind.PRESENCE:
        return None
    return _first(_ROOMS, area) or _first(_ROOMS, label) or _USUAL_ROOMS.get(kind)


def _first(vocabulary: Mapping[Guess, str], label: str) -> Guess | None:
    return next((guess for guess, words in vocabulary.items() if _mentions(label, words)), None)


def _mentions(label: str, words: str) -> bool:
    # Joined up, "bed room" and "shower room" are not taken for a bed and a shower.
    spaced = f"_{readable(_WORD_BREAK.sub(' ', label))}_".replace("_room_", "room_")
    return any(f"_{word}_" in spaced for word in words.split())
