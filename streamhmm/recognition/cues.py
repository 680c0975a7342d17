"""What we take for granted about homes: how activities run, and how sensors respond to them."""

from typing import NamedTuple

from streamhmm.home import BuiltIn
from streamhmm.recognition.roles import Role


class Habit(NamedTuple):
    witnesses: tuple[Role, ...]  # best first; a home with none of them does not get the activity
    minutes: float  # of the middle phase, on average
    brief: float  # the share of episodes that have no middle
    a_day: float  # episodes
    begins: str = ""  # for each hour from midnight, a digit: each is twice as likely as the one below it
    ends: str = ""  # likewise


HABITS = {
    BuiltIn.SLEEPING: Habit(
        (Role.BED, Role.BEDROOM), 250, 0.02, 2, "899999874211122111123578", "222223456666666666665432"
    ),
    BuiltIn.AWAY: Habit((Role.PRESENCE, Role.ENTRANCE), 180, 0.02, 2, "321112356666666666666554"),
    BuiltIn.COOKING: Habit((Role.FOOD, Role.KITCHEN), 10, 0.3, 4, "322222455555555555555544"),
    BuiltIn.TOILETING: Habit((Role.TOILET, Role.LAVATORY, Role.BATHROOM), 1.5, 0.7, 6),
    BuiltIn.SHOWERING: Habit(
        (Role.SHOWER, Role.BATHROOM, Role.LAVATORY), 7, 0.02, 0.8, "211113566665433333444443"
    ),
    BuiltIn.GROOMING: Habit((Role.BASIN, Role.BATHROOM), 3, 0.5, 3),
    BuiltIn.RELAXING: Habit((Role.SEAT, Role.LIVING), 50, 0.05, 4),
    BuiltIn.IDLE: Habit((), 15, 0.3, 23),
}
LESSER_MINUTES = 30  # at most, for a name of the user's that stands beside the built-in one it means
UNFAMILIAR = Habit((), 12, 0.2, 1)  # for a name of the user's with no built-in meaning

# The chance that a channel changes in a step of an activity's first, middle and last phase.
CUES = {
    BuiltIn.SLEEPING: {Role.BED: (0.97, 0.3, 0.97), Role.BEDROOM: (0.4, 0.02, 0.4)},
    BuiltIn.AWAY: {Role.ENTRANCE: (0.9999, 1e-5, 0.999), Role.PRESENCE: (0.9, 0.001, 0.9)},
    BuiltIn.COOKING: {Role.FOOD: (0.8, 0.25, 0.7), Role.KITCHEN: (0.7, 0.25, 0.7)},
    BuiltIn.TOILETING: {
        Role.TOILET: (0.6, 0.3, 0.7),
        Role.LAVATORY: (0.3, 0.1, 0.3),
        Role.BATHROOM: (0.7, 0.3, 0.7),
        Role.BASIN: (0.1, 0.05, 0.2),
    },
    BuiltIn.SHOWERING: {
        Role.SHOWER: (0.95, 0.8, 0.95),
        Role.BATHROOM: (0.4, 0.1, 0.4),
        Role.LAVATORY: (0.1, 0.05, 0.1),
    },
    BuiltIn.GROOMING: {
        Role.BASIN: (0.95, 0.5, 0.95),
        Role.BATHROOM: (0.3, 0.15, 0.3),
        Role.SHOWER: (0.1, 0.1, 0.1),
    },
    BuiltIn.RELAXING: {Role.SEAT: (0.95, 0.15, 0.95), Role.LIVING: (0.4, 0.08, 0.4)},
    BuiltIn.IDLE: {},
}
# In a home that lacks an activity's better witnesses, the best one that it has must mark both ends.
SURE = 0.95

# The chance of a change in a step of pottering about.
POTTERING = {
    Role.ENTRANCE: 0.004,
    Role.PRESENCE: 0.002,
    Role.BED: 0.003,
    Role.SEAT: 0.01,
    Role.TOILET: 0.002,
    Role.SHOWER: 0.002,
    Role.BASIN: 0.002,
    Role.FOOD: 0.008,
    Role.KITCHEN: 0.03,
    Role.BEDROOM: 0.03,
    Role.BATHROOM: 0.01,
    Role.LAVATORY: 0.01,
    Role.LIVING: 0.05,
    Role.ELSEWHERE: 0.03,
}
FULL_KITCHEN = 4  # sensors that the figure for food assumes; a lone fridge sees less pottering
# Against that, in the middle of something else.
ABSORBED = {BuiltIn.SLEEPING: 0.01, BuiltIn.AWAY: 0.001, BuiltIn.IDLE: 1}
OCCUPIED = 0.2  # in the middle of any other
COMING_AND_GOING = 2.5  # in a first or last step
BURST = 3  # how much the odds of a change rise just after one
EXPECTED = 0.2  # a change this likely is no likelier in a burst
PETS = 0.02  # the chance that an animal sets a channel off in a step
PET_STAYS = 0.85  # and that it stays on the bed through one

# The activity that keeps a channel on, and the chance that it stays on through a step of any other.
HOLDERS = {
    Role.BED: (BuiltIn.SLEEPING, 0.4),
    Role.SEAT: (BuiltIn.RELAXING, 0.5),
    Role.TOILET: (BuiltIn.TOILETING, 0.2),
    Role.SHOWER: (BuiltIn.SHOWERING, 0.2),
    Role.BASIN: (BuiltIn.GROOMING, 0.2),
    Role.FOOD: (BuiltIn.COOKING, 0.6),
    Role.KITCHEN: (BuiltIn.COOKING, 0.6),
    Role.LIVING: (BuiltIn.RELAXING, 0.8),
}
BACK_TO_BED = 20  # the odds of a change rise this much if a bed goes empty and the sleep goes on
NO_HOLDER = (None, 0.8)
# In each phase of that activity, a channel that is on: stays so quietly, is disturbed, or goes off.
OWN_HOLD = ((0.3, 0.5, 0.2), (0.945, 0.05, 0.005), (0.05, 0.05, 0.9))
