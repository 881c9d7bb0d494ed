"""The packed cases of the tests, whose format tests/conformance/case.rs describes."""

import re
import zlib
from dataclasses import dataclass, field

from reference_machine import recording


@dataclass
class Case:
    name: str
    program: bytes
    script: bytes = b""
    screen: list[str] = field(default_factory=list)
    facts: dict[str, object] = field(default_factory=dict)

    def add_memory(self, state: dict[str, str], basic: dict[str, str]) -> None:
        self.screen = recording.text_rows(state["screen"])
        parts = state | recording.without_leftovers(basic)
        parts["palette"] = parts.pop("colour registers")
        self.facts |= {name.split()[0]: crc(bytes.fromhex(data)) for name, data in parts.items()}

    def packed(self) -> str:
        rows = [f"= {self.name}", *quoted("|", self.program)]
        rows += quoted(">", self.script) if self.script else []
        rows += [f": {row}".strip() for row in self.screen]
        facts = " ".join(f"{key}={value}" for key, value in self.facts.items())
        return "\n".join([*rows, f"? {facts}", ""])


def unpacked(text: str) -> Case:
    """The program and the script of one case, without its recording."""

    def part(mark: str) -> bytes:
        rows = "".join(row[2:] + "\n" for row in text.splitlines() if row.startswith(mark))
        return re.sub(r"\\(..)", lambda code: chr(int(code[1], 16)), rows).encode("latin-1")

    return Case(part("=").decode().strip(), part("|"), part(">"))


def quoted(mark: str, data: bytes) -> list[str]:
    def escape(byte: int) -> str:
        return chr(byte) if 32 <= byte < 127 and byte != ord("\\") else f"\\{byte:02x}"

    # A space at a line's end would not survive an editor.
    rows = ("".join(map(escape, row)) for row in data.removesuffix(b"\n").split(b"\n"))
    return [
        f"{mark} {row[:-1]}\\20" if row.endswith(" ") else f"{mark} {row}".strip() for row in rows
    ]


def crc(data: bytes) -> str:
    return f"{zlib.crc32(data):x}"
