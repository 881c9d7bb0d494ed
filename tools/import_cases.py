#!/usr/bin/env python3
"""Packs the recordings of ../shared/conformance into tests/conformance/cases, a file a group."""

import json
from pathlib import Path

from cases import Case, crc
from PIL import Image
from reference_machine import CONFORMANCE, PROJECT

# Its listing is its author's, not ours.
LEFT_OUT = "b-breakout"


def pack(path: Path) -> str:
    recorded = json.loads(path.with_suffix(".json").read_text())
    script, picture = path.with_suffix(".input"), path.with_suffix(".png")
    case = Case(path.name, path.read_bytes(), script.read_bytes() if script.exists() else b"")
    case.facts = {key: recorded[key] for key in ("stopped", "seconds")}
    if not recorded["timing_dependent"]:
        case.facts["steps"] = recorded["steps"]
        case.add_memory(recorded["state"], recorded["basic"])
    if picture.exists():
        case.facts["picture"] = crc(Image.open(picture).tobytes())
    return case.packed()


def main() -> None:
    for group in sorted((CONFORMANCE / "cases").iterdir()):
        if group.name != LEFT_OUT:
            paths = sorted([*group.glob("*.bas"), *group.glob("*.prg")])
            packed = PROJECT / "tests" / "conformance" / "cases" / f"{group.name}.txt"
            packed.write_text("\n".join(map(pack, paths)))


if __name__ == "__main__":
    main()
