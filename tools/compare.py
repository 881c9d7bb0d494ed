#!/usr/bin/env python3
"""Runs seeded random programs on plus4 and on the reference, and compares state and time."""

import argparse
import statistics
import sys
from pathlib import Path

import samples


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--tolerance", type=float, default=1, help="percent of a run's time")
    parser.add_argument("--show", action="store_true", help="print the programs that fail")
    samples.add_options(parser)
    options = parser.parse_args()

    errors: dict[str, list[float]] = {}
    failures = 0
    for sample in samples.chosen(options):
        ours = samples.run_plus4(options.binary, sample.text)
        error, differences = sample.error(ours), sample.differences(ours)
        errors.setdefault(sample.kind, []).append(abs(error))
        if differences or abs(error) > options.tolerance:
            failures += 1
            print(
                f"{sample.kind} {sample.seed}: {error:+.2f}% of {sample.real.seconds:.2f} s",
                *differences,
            )
            print(sample.text * options.show, end="")
    errors["all"] = [error for kind in errors.values() for error in kind]
    for kind, sizes in errors.items():
        print(
            f"{kind:11}{len(sizes):5} programs, median {statistics.median(sizes):.2f}%, worst {max(sizes):.2f}%"
        )
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
