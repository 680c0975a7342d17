"""Invented homes for the demo, tests and benchmarks. Nothing here is fitted to a real one."""

from streamhmm.simulation.faults import Fault, Flaw
from streamhmm.simulation.households import (
    BUSY,
    COUPLE,
    COUPLE_WITH_PHONES,
    FLAT,
    MANSION,
    THREE_SENSORS,
    WORKER,
    Household,
    Resident,
    Shift,
)
from streamhmm.simulation.playing import Simulation, simulate

__all__ = [
    "BUSY",
    "COUPLE",
    "COUPLE_WITH_PHONES",
    "FLAT",
    "MANSION",
    "THREE_SENSORS",
    "WORKER",
    "Fault",
    "Flaw",
    "Household",
    "Resident",
    "Shift",
    "Simulation",
    "simulate",
]
