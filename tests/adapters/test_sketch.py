"""The Arduino sketch: built for a real board, and run here against a pretend one."""

import shutil
import subprocess
from importlib.resources import files
from pathlib import Path

import pytest

from streamhmm.adapters import Decoder
from streamhmm.config import Config

SKETCH = Path(str(files("streamhmm.devices")), "arduino/sensors/sensors.ino")
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")  # from Debian's arduino-core-avr
CORE_FILES = (
    "main.cpp abi.cpp HardwareSerial.cpp HardwareSerial0.cpp Print.cpp hooks.c wiring.c wiring_digital.c"
)
UNO_FLASH_BYTES = 32_256
FRIDGE, BED = 3, 4
AT_START = 6  # reports


@pytest.mark.skipif(not (shutil.which("avr-gcc") and ARDUINO.exists()), reason="needs Debian's AVR tools")
def test_it_builds_for_an_uno(tmp_path):
    core = ARDUINO / "cores/arduino"
    build = [
        "avr-gcc",
        "-mmcu=atmega328p",
        "-DF_CPU=16000000L",
        "-Os",
        "-ffunction-sections",
        "-fdata-sections",
    ]
    build += ["-I", core, "-I", ARDUINO / "variants/standard"]
    strictly = ["-x", "c++", "-std=gnu++11", "-include", "Arduino.h", "-Wall", "-Wextra", "-Werror"]
    subprocess.run([*build, *strictly, "-c", SKETCH, "-o", "sketch.o"], cwd=tmp_path, check=True)
    sources = [core / name for name in CORE_FILES.split()]
    subprocess.run(
        [*build, "-w", "-std=gnu++11", "-Wl,--gc-sections", "sketch.o", *sources, "-o", "elf"],
        cwd=tmp_path,
        check=True,
    )
    subprocess.run(["avr-objcopy", "-O", "binary", "elf", "flash"], cwd=tmp_path, check=True)
    assert 0 < (tmp_path / "flash").stat().st_size < UNO_FLASH_BYTES


@pytest.fixture(scope="module")
def run_board(tmp_path_factory):
    if not shutil.which("c++"):
        pytest.skip("needs a C++ compiler")
    program = tmp_path_factory.mktemp("sketch") / "board"
    subprocess.run(
        ["c++", "-I", SKETCH.parent, Path(__file__).with_name("board.cpp"), "-o", program], check=True
    )

    def run(*steps):
        script = "".join(f"{pin} {level} {milliseconds}\n" for pin, level, milliseconds in steps)
        lines = subprocess.run([program], input=script.encode(), capture_output=True, check=True).stdout
        sensors = {name: {"serial": "hub"} for name in ("front_door", "fridge", "bed")}
        decoder = Decoder(Config(serial={"hub": {"port": "tty"}}, sensors=sensors))
        return [(said.sensor, said.on) for line in lines.splitlines() for said in decoder.serial("hub", line)]

    return run


def test_the_levels_at_start_end_an_outage(run_board):
    assert run_board() == [(name, on) for name in ("front_door", "fridge", "bed") for on in (None, False)]


def test_a_bouncing_reed_gives_one_event_each_way(run_board):
    bounces = [(FRIDGE, 1, 5), (FRIDGE, 0, 5)] * 10
    said = run_board(*bounces, (FRIDGE, 1, 3000), *bounces, (FRIDGE, 0, 100))
    assert said[AT_START:] == [("fridge", True), ("fridge", False)]


def test_turning_over_is_not_getting_up(run_board):
    assert run_board((BED, 0, 5000), (BED, 1, 1500), (BED, 0, 5000))[AT_START:] == [("bed", True)]


def test_every_level_is_repeated_each_minute(run_board):
    heartbeat = [("front_door", False), ("fridge", True), ("bed", False)]
    assert run_board((FRIDGE, 1, 125_000))[AT_START:] == [("fridge", True), *heartbeat, *heartbeat]
