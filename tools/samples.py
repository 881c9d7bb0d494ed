"""Random programs with the reference's results, and what a plus4 binary makes of them."""

import argparse
import hashlib
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import cases
import random_programs
import reference_machine
from reference_machine import PROJECT, listing, recording

RECORDINGS = PROJECT / "target" / "recordings"
FONT = PROJECT / "tests" / "conformance" / "test-font.bin"
DRIVE_CASES = PROJECT / "tests" / "files" / "recorded.txt"


@dataclass
class Result:
    seconds: float
    steps: int
    parts: dict[str, str]


@dataclass
class Sample:
    kind: str
    seed: int
    text: str
    real: Result

    def error(self, ours: Result) -> float:
        """In percent, and positive if plus4 is slow."""
        return 100 * (ours.seconds / self.real.seconds - 1)

    def differences(self, ours: Result) -> list[str]:
        parts = [name for name, real in self.real.parts.items() if ours.parts.get(name) != real]
        return parts + ["steps"] * (ours.steps != self.real.steps)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--kind", action="append", choices=random_programs.KINDS)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=20, help="programs of each kind")


def chosen(options: argparse.Namespace) -> list[Sample]:
    seeds = range(options.seed, options.seed + options.count)
    return [sample(kind, seed) for kind in options.kind or random_programs.KINDS for seed in seeds]


def sample(kind: str, seed: int) -> Sample:
    """The reference is slow, so each recording is kept."""
    text = random_programs.program(kind, seed)
    kept = RECORDINGS / f"{hashlib.sha256(text.encode()).hexdigest()}.json"
    if not kept.exists():
        run = reference_machine.run(listing.to_prg(text))
        RECORDINGS.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(vars(Result(run.seconds, run.steps, parts_of(run.memory)))))
    return Sample(kind, seed, text, Result(**json.loads(kept.read_text())))


def with_drive() -> list[Sample]:
    """The recorded programs that use the drive, for their time alone."""
    texts = DRIVE_CASES.read_text().split("\n\n")
    programs = (cases.unpacked(text).program.decode() for text in texts)
    times = (float(text.split("? seconds=")[1].split()[0]) for text in texts)
    return [Sample("drive", 0, text, Result(time, 0, {})) for text, time in zip(programs, times)]


def parts_of(memory: bytes) -> dict[str, str]:
    return recording.state(memory) | recording.without_leftovers(recording.basic(memory))


def run_plus4(binary: Path, text: str) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        prg, ram, report = (Path(folder, name) for name in ("case.prg", "ram", "report"))
        prg.write_bytes(listing.to_prg(text))
        command: list[str | Path] = [
            binary,
            prg,
            "--headless",
            "--seconds",
            "700",
            "--real-drive",
            "--charset",
            FONT,
        ]
        done = subprocess.run(
            [*command, "--ram", ram, "--report", report], capture_output=True, check=False
        )
        if not report.exists():
            raise SystemExit(f"{binary} failed on\n{text}{done.stderr.decode()}")
        found = json.loads(report.read_text())
        return Result(found["seconds"], found["steps"], parts_of(ram.read_bytes()))
