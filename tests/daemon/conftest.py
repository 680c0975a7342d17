import pytest

from tests.support.rig import Rig

THREE_SENSORS = """
timezone = "Europe/Madrid"
mqtt = {{}}
{top}
[sensors.door]
kind = "entrance"
topic = "door"
[sensors.bed]
kind = "bed"
topic = "bed"
[sensors.fridge]
kind = "fridge"
topic = "fridge"
{fridge}
"""


@pytest.fixture
def three_sensors():
    return lambda top="", fridge="": THREE_SENSORS.format(top=top, fridge=fridge)


@pytest.fixture
def rig_with(tmp_path, database, three_sensors):
    return lambda followers=(), **parts: Rig(tmp_path, database, three_sensors(**parts), followers)
