#!/usr/bin/env python3
"""Runs on the reference each case in a file that has no `?` row yet, and fills the results in.

A program with `rem plus4 ntsc` runs on an NTSC machine.
"""

import argparse
from pathlib import Path

import reference_machine
from cases import Case, crc, unpacked
from reference_machine import Run, listing, recording

MAP = 357 * 256
SECTORS_ON_TRACKS = [21] * 17 + [19] * 7 + [18] * 6 + [17] * 5
# A result that changes with the processor's speed is judged on its time alone.
HURRIED = 3


def run(case: Case, speed: int = 1, disk: bytes | None = None) -> Run:
    is_prg, is_ntsc = case.name.endswith(".prg"), b"rem plus4 ntsc" in case.program
    prg = case.program[:-1] if is_prg else listing.to_prg(case.program.decode())
    return reference_machine.run(prg, case.script.decode(), speed, disk, is_ntsc)


def record(case: Case) -> None:
    runs = [run(case), run(case, HURRIED)]
    usual, hurried = (
        (it.steps, recording.state(it.memory), recording.basic(it.memory)) for it in runs
    )
    case.facts = {"stopped": runs[0].stopped, "seconds": round(runs[0].seconds, 5)}
    if usual == hurried:
        case.facts["steps"] = usual[0]
        case.add_memory(*usual[1:])


def record_with_drive(case: Case) -> None:
    real = run(case, disk=blank_disk())
    screen = real.memory[0x0C00:][:1000]
    case.screen = recording.text_rows(screen.hex())
    case.facts = {"seconds": round(real.seconds, 2), "screen": crc(screen)}
    if real.disk and layout(real.disk) != layout(blank_disk()):
        case.facts["layout"] = crc(layout(real.disk))


def blank_disk() -> bytes:
    """The disk that plus4's drive starts with."""
    header = bytearray(b"\x12\x01A\0")
    for track, sectors in enumerate(SECTORS_ON_TRACKS, 1):
        free = (1 << sectors) - (4 if track == 18 else 1)
        header += bytes([free.bit_count()]) + free.to_bytes(3, "little")
    header += b"PLUS4".ljust(18, b"\xa0") + b"P4\xa02A" + b"\xa0" * 4
    image = bytes(MAP) + header.ljust(256, b"\0") + b"\0\xff"
    return image.ljust(256 * sum(SECTORS_ON_TRACKS), b"\0")


def layout(image: bytes) -> bytes:
    """As in tests/files/recorded.rs."""
    entries = (image[at:][:32] for at in range(MAP + 256, MAP + 512, 32))
    return image[MAP:][:256] + b"".join(entry[2:24] + entry[30:] for entry in entries if entry[2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--drive", action="store_true", help="attach a 1551 with a blank disk")
    options = parser.parse_args()
    texts = [text.strip("\n") + "\n" for text in options.file.read_text().split("\n\n")]
    for at, text in enumerate(texts):
        if "\n? " not in text:
            case = unpacked(text)
            (record_with_drive if options.drive else record)(case)
            texts[at] = case.packed()
            options.file.write_text("\n".join(texts))
            print(texts[at])


if __name__ == "__main__":
    main()
