#!/usr/bin/env python3
"""Packs a folder of recordings into cases/, a file for each group: import.py CONFORMANCE_FOLDER."""

import json
import sys
import zlib
from pathlib import Path

from PIL import Image

CONFORMANCE = Path(sys.argv[1])
sys.dont_write_bytecode = True
sys.path.insert(0, str(CONFORMANCE / "tools"))
import recording  # noqa: E402

# Its listing is its author's, not ours.
LEFT_OUT = "b-breakout"


def quoted(mark: str, data: bytes) -> list[str]:
    def escape(byte: int) -> str:
        return chr(byte) if 32 <= byte < 127 and byte != ord("\\") else f"\\{byte:02x}"

    # A space at a line's end would not survive an editor.
    rows = ("".join(map(escape, row)) for row in data.removesuffix(b"\n").split(b"\n"))
    return [f"{mark} {row[:-1]}\\20" if row.endswith(" ") else f"{mark} {row}".strip() for row in rows]


def pack(case: Path) -> str:
    recorded = json.loads(case.with_suffix(".json").read_text())
    script, picture = case.with_suffix(".input"), case.with_suffix(".png")
    rows = [f"= {case.name}", *quoted("|", case.read_bytes())]
    rows += quoted(">", script.read_bytes()) if script.exists() else []
    facts = {key: recorded[key] for key in ("stopped", "seconds")}
    if not recorded["timing_dependent"]:
        rows += [f": {row}".strip() for row in recorded["text"]]
        parts = recorded["state"] | recording.without_leftovers(recorded["basic"])
        facts["steps"] = recorded["steps"]
        facts |= {name.split()[0]: crc(bytes.fromhex(data)) for name, data in parts.items() if name != "colour registers"}
        facts["palette"] = crc(bytes.fromhex(parts["colour registers"]))
    if picture.exists():
        facts["picture"] = crc(Image.open(picture).tobytes())
    return "\n".join([*rows, "? " + " ".join(f"{key}={value}" for key, value in facts.items()), ""])


def crc(data: bytes) -> str:
    return f"{zlib.crc32(data):x}"


for group in sorted((CONFORMANCE / "cases").iterdir()):
    if group.name != LEFT_OUT:
        cases = sorted([*group.glob("*.bas"), *group.glob("*.prg")])
        packed = Path(__file__).parent / "cases" / f"{group.name}.txt"
        packed.write_text("\n".join(map(pack, cases)))
