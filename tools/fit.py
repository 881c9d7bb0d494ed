#!/usr/bin/env python3
"""Fits constants of src/cost to the reference's times for random programs.

It builds one copy of plus4 in which the chosen constants can be patched, finds how each program's
time moves with each, and solves for the values with the least relative error.
"""

import argparse
import fnmatch
import itertools
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy
import samples
from reference_machine import PROJECT

WORKSHOP = PROJECT / "target" / "fit"
DEFINITION = re.compile(r"const (\w+): (Cycles|ByMode|Microseconds) = \[?([-\d_, ]+)\]?;")
# Each constant is compiled as a number that the binary has nowhere else.
FIRST_MARKER = 0x5EED_1001
# Large beside an interrupt, which is the grain of the clock.
NUDGE = 2000
# Moving a constant by this much counts as one program being 1% off. It holds still the constants
# that the programs cannot tell apart.
STIFFNESS = 3000
# A constant that moves none of a kind's first programs is taken to move none of the rest.
SCOUTS = 10


@dataclass
class Constant:
    module: str
    name: str
    index: int
    value: int
    unit: str

    @property
    def scale(self) -> int:
        return 20 if self.unit == "Microseconds" else 1

    def __str__(self) -> str:
        return f"{self.module}::{self.name}" + "[1]" * self.index


def chosen_constants(patterns: list[str]) -> list[Constant]:
    return [
        Constant(path.stem, name, index, int(value), unit)
        for path in sorted((PROJECT / "src" / "cost").glob("*.rs"))
        for name, unit, values in DEFINITION.findall(path.read_text())
        if any(fnmatch.fnmatch(f"{path.stem}::{name}", pattern) for pattern in patterns)
        for index, value in enumerate(values.split(","))
    ]


def rewrite(root: Path, constants: list[Constant], values: list[int], keyword: str) -> None:
    pairs = itertools.groupby(zip(constants, values), lambda pair: (pair[0].module, pair[0].name))
    for (module, name), group in pairs:
        path, numbers = root / "src" / "cost" / f"{module}.rs", [value for _, value in group]
        value = numbers if len(numbers) > 1 else numbers[0]
        definition = rf"const ({name}: \w+) = [^;]+;"
        path.write_text(re.sub(definition, rf"{keyword} \1 = {value};", path.read_text()))


class PatchablePlus4:
    """Without optimisation, a static is read from the binary wherever it is used."""

    def __init__(self, constants: list[Constant]):
        copy = WORKSHOP / "project"
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(
            PROJECT, copy, ignore=shutil.ignore_patterns("target", ".git", "node_modules")
        )
        markers = [FIRST_MARKER + at for at in range(len(constants))]
        rewrite(copy, constants, markers, "static")
        build = [
            "cargo",
            "build",
            "--quiet",
            "--no-default-features",
            "--target-dir",
            str(WORKSHOP),
        ]
        subprocess.run(
            [*build, "--config", "profile.dev.package.plus4.opt-level=0"], cwd=copy, check=True
        )
        self.binary = WORKSHOP / "patched"
        shutil.copy(WORKSHOP / "debug" / "plus4", self.binary)
        code, self.offsets = self.binary.read_bytes(), []
        for constant, marker in zip(constants, markers):
            if code.count(word(marker)) != 1:
                raise SystemExit(f"{constant} is unused, or is used at compile time; leave it out")
            self.offsets.append(code.index(word(marker)))

    def set(self, values: list[int]) -> None:
        with self.binary.open("r+b") as file:
            for offset, value in zip(self.offsets, values):
                file.seek(offset)
                file.write(word(value))

    def error(self, sample: samples.Sample) -> float:
        return sample.error(samples.run_plus4(self.binary, sample.text))


def word(value: int) -> bytes:
    return value.to_bytes(4, "little", signed=True)


def slopes(
    plus4: PatchablePlus4, chosen: list[samples.Sample], errors: list[float]
) -> Iterator[float]:
    """How much each program's error has moved, for each unit of a nudge."""
    for _, kind in itertools.groupby(zip(chosen, errors), lambda pair: pair[0].kind):
        has_moved = False
        for at, (sample, error) in enumerate(kind):
            change = (
                plus4.error(sample) - error
                if has_moved or at < SCOUTS or sample.kind == "drive"
                else 0
            )
            has_moved |= change != 0
            yield change / NUDGE


def summary(errors: list[float]) -> str:
    return (
        f"median error {numpy.median(numpy.abs(errors)):.2f}%, worst {max(map(abs, errors)):.2f}%"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("constants", nargs="+", help="such as 'graphics::GSHAPE*'")
    parser.add_argument("--write", action="store_true", help="put the new values in src/cost")
    samples.add_options(parser)
    options = parser.parse_args()
    if not (constants := chosen_constants(options.constants)):
        raise SystemExit("no constant in src/cost has such a name")

    plus4, units = PatchablePlus4(constants), {constant.unit for constant in constants}
    chosen = samples.chosen(options) if units != {"Microseconds"} else []
    chosen += samples.with_drive() if "Microseconds" in units else []
    old = [constant.value for constant in constants]
    plus4.set(old)
    errors, columns = [plus4.error(sample) for sample in chosen], []
    for nudged in range(len(old)):
        plus4.set([it.value + NUDGE * it.scale * (at == nudged) for at, it in enumerate(constants)])
        columns.append(list(slopes(plus4, chosen, errors)))
    matrix = numpy.vstack([numpy.transpose(columns), numpy.eye(len(old)) / STIFFNESS])
    moves = numpy.linalg.lstsq(matrix, [-error for error in errors] + [0] * len(old), rcond=None)[0]
    new = [round(it.value + it.scale * move) for it, move in zip(constants, moves)]

    for constant, value, column in zip(constants, new, columns):
        print(
            f"{constant!s:40}{constant.value:8} ->{value:8}  in {numpy.count_nonzero(column)} programs"
        )
    plus4.set(new)
    print(f"before: {summary(errors)}\nafter:  {summary([plus4.error(it) for it in chosen])}")
    if options.write:
        rewrite(PROJECT, constants, new, "const")


if __name__ == "__main__":
    main()
