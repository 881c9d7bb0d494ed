"""The reference: the recorder in ../shared/conformance, with a 1551 and NTSC added.

PLUS4_CONFORMANCE names that folder if it is elsewhere. The recorder itself needs PLUS4EMU_LIB and
PLUS4EMU_ROMS.
"""

import ctypes
import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest import mock

PROJECT = Path(__file__).resolve().parent.parent
CONFORMANCE = Path(os.environ.get("PLUS4_CONFORMANCE", PROJECT.parent / "shared" / "conformance"))
sys.dont_write_bytecode = True
sys.path.append(str(CONFORMANCE / "tools"))
import listing
import recording
import reference

__all__ = ["CONFORMANCE", "PROJECT", "Run", "listing", "recording", "run"]

DRIVE_ROM_SEGMENT = 0x20
DRIVE_1551 = 1
DRIVE_RESET_MICROSECONDS = 3_000_000
NTSC = {"LINES": 262, "TICKS_PER_FRAME": 262 * 57, "TICKS_PER_SECOND": 14_318_180 / 16}


@dataclass
class Run:
    stopped: str
    steps: int
    seconds: float
    step_seconds: list[float]
    memory: bytes
    disk: bytes | None


class Machine(reference.Reference):
    def __init__(self, prg: bytes, script: str, speed: int, disk: Path | None, is_ntsc: bool):
        self.disk, self.is_ntsc = disk, is_ntsc
        super().__init__(prg, script, speed)

    def call(self, name: str, *arguments: Any) -> Any:
        result = super().call(name, *arguments)
        if name == "SetRAMConfiguration" and self.disk:
            rom = Path(os.environ["PLUS4EMU_ROMS"], "dos1551.rom")
            super().call("LoadROM", DRIVE_ROM_SEGMENT, bytes(rom), ctypes.c_size_t(0))
            super().call("SetDiskImageFile", 0, bytes(self.disk), DRIVE_1551)
        if name == "Reset" and self.disk:
            super().call("Run", ctypes.c_size_t(DRIVE_RESET_MICROSECONDS))
        return result

    def _run_to_line(self, line: int) -> None:
        # The recorder's strides are for PAL's lines, and would overshoot for ever.
        while self.is_ntsc and self.call("GetVideoPositionY") != line:
            self.call("Run", ctypes.c_size_t(2))
        super()._run_to_line(line)


def run(
    prg: bytes, script: str = "", speed: int = 1, disk: bytes | None = None, is_ntsc: bool = False
) -> Run:
    with tempfile.TemporaryDirectory() as name:
        folder, roms = Path(name), Path(os.environ["PLUS4EMU_ROMS"]).resolve()
        for rom in ("p4_basic.rom", "dos1551.rom"):
            (folder / rom).symlink_to(roms / rom)
        (folder / "p4kernal.rom").symlink_to(roms / ("p4_ntsc.rom" if is_ntsc else "p4kernal.rom"))
        image = folder / "disk.d64"
        image.write_bytes(disk or b"")
        with (
            mock.patch.dict(os.environ, PLUS4EMU_ROMS=name),
            mock.patch.dict(vars(reference), NTSC if is_ntsc else {}),
        ):
            machine = Machine(prg, script, speed, image if disk else None, is_ntsc).run()
            machine.close()
            rate = reference.TICKS_PER_SECOND
        return Run(
            str(machine.stopped),
            machine.steps,
            machine.ticks / rate,
            [ticks / rate for ticks in machine.step_ticks],
            machine.memory,
            image.read_bytes() if disk else None,
        )
