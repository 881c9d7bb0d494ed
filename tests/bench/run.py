#!/usr/bin/env python3
"""Times plus4, and a peer such as cbmbasic, on the programs here, and prints Markdown tables."""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
GAME = HERE.parent.parent / "programs" / "b-breakout.bas"
LONGER = 40
# It needs the Plus/4's screen, which a peer may not have.
PLUS4_ONLY = "poke-fill"

Command = list[str | Path]


def cpu_seconds(command: Command) -> float:
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdin=quiet, stdout=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    return usage.ru_utime + usage.ru_stime


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder

    def best(self, *commands: Command) -> list[float]:
        """They take turns, so that a busy spell on the host slows them alike."""
        rounds = [[cpu_seconds(command) for command in commands] for _ in range(self.options.runs)]
        return [min(times) for times in zip(*rounds)]

    def save(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def prepare(self, listing: str, seconds: float = 1e7, script: str = "") -> tuple[Command, dict]:
        """The command that runs a listing in plus4, and its report."""
        command = [self.options.plus4, self.save("own.bas", listing), "--headless"]
        command += ["--seconds", str(seconds), "--input", self.save("own.input", script)]
        cpu_seconds([*command, "--report", self.folder / "report"])
        return command, json.loads((self.folder / "report").read_text())

    def compare(self) -> None:
        print("| program | plus4, ms | times a Plus/4 | peer, ms | times the peer |")
        print("|---|--:|--:|--:|--:|")
        over_real, over_peer = [], []
        for path in sorted(HERE.glob("*.bas")):
            text = re.sub(r"^1 n=(\d+)", lambda n: f"1 n={int(n[1]) * LONGER}", path.read_text())
            command, report = self.prepare(text)
            commands = [command]
            if self.options.peer and path.stem != PLUS4_ONLY:
                commands.append([self.options.peer, self.save("peer.bas", text.upper())])
            own, *peers = self.best(*commands)
            over_real.append(report["seconds"] / own)
            over_peer += [peer / own for peer in peers]
            versus = f"{peers[0] * 1e3:.0f} | {over_peer[-1]:.1f}" if peers else " | "
            print(f"| {path.stem} | {own * 1e3:.1f} | {over_real[-1]:,.0f} | {versus} |")
        mean = f"{statistics.geometric_mean(over_peer):.1f}" if over_peer else ""
        print(f"| **geometric mean** | | {statistics.geometric_mean(over_real):,.0f} | | {mean} |")

    def scale(self) -> None:
        print("\n| run | CPU, ms | ns a statement |\n|---|--:|--:|")
        keys = (f"frame {n * 25} joy1 {('left', 'right+fire')[n % 2]}\n" for n in range(7200))
        loop = "for i=1 to 1e6:{}:next"
        sums = "\n60000 for i=1 to 1e6:gosub 60010:next:end\n60010 y=y+1:z=y+i:return"
        names = [first + second for first in "abcfghjklmnpquvw" for second in "0123456789abcdjkmpqx"]
        filler = (f"{n + 1} {names[n % len(names)]}=1:rem {'x' * 21}\n" for n in range(1500))
        runs = {
            "start to exit": ("10 end",),
            "an hour of B-Breakout": (GAME.read_text(), 3600, "".join(keys)),
            "an endless loop, for an hour": ("10 a=a+1:goto 10", 3600),
            "the same, for ten hours": ("10 a=a+1:goto 10", 36000),
            "a small program": (sums,),
            "the same after 50 KB and 320 variables": ("".join(filler) + sums,),
            "POKEs to a remark": ("10 rem xxxx\n20 " + loop.format("poke 4103,65+(i and 1)"),),
            "POKEs to the running loop": ("10 " + loop.format("a=1:poke 4115,49+(i and 1)"),),
            "new strings without pause": ("10 " + loop.format('a$=str$(i)+"x"'),),
        }
        for name, arguments in runs.items():
            command, report = self.prepare(*arguments)
            [own] = self.best(command)
            each = f"{own * 1e9 / report['steps']:.0f}" if report["steps"] > 1 else ""
            print(f"| {name} | {own * 1e3:.1f} | {each} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plus4", type=Path, help="a release build")
    parser.add_argument("--peer", type=Path, help="takes an upper-case listing as its argument")
    parser.add_argument("--runs", type=int, default=5, help="the best of these counts")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(parser.parse_args(), Path(folder))
        bench.compare()
        bench.scale()


if __name__ == "__main__":
    main()
