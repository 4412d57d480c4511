#!/usr/bin/env python3
"""Measures how many single-operator mutations of the kernels `verify` catches.

Each mutation reaches a sound driver through the tests' fault layer, so the oracle stays as it is.
Build the tests first. Arguments after `--` go to `smallptcl verify`, such as `--device pocl`.
"""
import argparse
import json
import os
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SWAPS = {"+": "-", "-": "+", "*": "+", "<": ">", ">": "<", "<=": ">", ">=": "<", "==": "!=",
         "!=": "==", "&": "|", "|": "&", "^": "|", "<<": ">>", ">>": "<<", "&&": "||", "||": "&&",
         "+=": "-=", "%": "/", "/": "%"}

# The cases of the default run in which each file is compiled, likeliest to catch it first.
COMMON = ["baseline", "baseline+scene=lamps", "default", "search=tree+scene=spheres",
          "default+scene=sky", "default+scene=grotto", "batch=ragged", "baseline+seed=4294967295",
          "walls=room+lights=on"]
ROOM = ["walls=room", "walls=room+lights=on", "default"]
CASES = {
    "tracer/[!l]*.cl": COMMON, "tracer/layout.cl": COMMON,
    "axes/math/exact_*.cl": COMMON, "axes/vec/algebra.cl": COMMON,
    "axes/vec/struct.cl": COMMON, "axes/trail/on.cl": COMMON, "axes/materials/chain.cl": COMMON,
    "axes/loop/nested.cl": COMMON, "axes/loop/sum_pixels.cl": [*COMMON, "sums=atomic"],
    "tracer/launch.cl": ["grid=2d-offset", "storage=local+group=16", "sums=local"],
    "axes/loop/stream.cl": ["loop=regenerating", "loop=lanes8+materials=masked", "default",
                            "loop=regenerating+counts=fixed+scene=lamps"],
    "axes/loop/regenerating.cl": ["loop=regenerating", "loop=lanes8+materials=masked"],
    "axes/loop/interleaved.cl": ["loop=interleaved+materials=masked"],
    "axes/materials/merged.cl": ["materials=merged"],
    "axes/walls/scan.cl": COMMON, "axes/walls/room.cl": ROOM, "axes/walls/guess.cl": ROOM,
    "axes/loop/wavefront.cl": ["loop=wavefront"],
    "axes/lights/s*.cl": ["baseline+scene=lamps", "baseline+lights=on", "default+scene=grotto",
                          "default", "default+scene=spheres"],
    "axes/search/tree.cl": ["search=tree+scene=spheres", "default+scene=spheres"],
    "axes/sums/local.cl": ["sums=local"], "axes/sums/atomic.cl": ["sums=atomic"],
    "axes/output/image.cl": ["output=image"], "axes/storage/shorts.cl": ["storage=shorts"],
}


@dataclass
class Mutation:
    path: Path
    start: int
    operator: str
    cases: list[str]

    def mutated(self, text: str) -> str:
        return text[:self.start] + SWAPS[self.operator] + text[self.start + len(self.operator):]

    def __str__(self) -> str:
        text = self.path.read_text()
        line = text.count("\n", 0, self.start)
        changed = self.mutated(text).splitlines()[line].strip()
        return f"{self.path.relative_to(ROOT)}:{line + 1} ({self.operator}): {changed}"


def mutations() -> list[Mutation]:
    """One for every binary operator, which the format sets between spaces."""
    found = []
    for pattern, cases in CASES.items():
        for path in sorted((ROOT / "kernels").glob(pattern)):
            code = re.sub(r"//.*|.*sizeof.*", lambda text: " " * len(text[0]), path.read_text())
            found += [Mutation(path, match.start(), match[0], cases)
                      for match in re.finditer(r"(?<= )\S+(?=\s)", code) if match[0] in SWAPS]
    return found


def verdict(mutation: Mutation, build: Path, arguments: list[str]) -> str:
    """The first verdict other than pass among the mutation's cases, or pass."""
    text = mutation.path.read_text()
    env = {**os.environ, "OPENCL_LAYERS": str(next(build.rglob("*fault_layer.so"))),
           "FAULT": "edit", "FAULT_FROM": text, "FAULT_TO": mutation.mutated(text)}
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.json"
        for case in mutation.cases:
            subprocess.run([build / "smallptcl", "verify", "--filter", f"tracer/{case}", "--json",
                            report, "--timeout", "30", *arguments], env=env, capture_output=True)
            result: str = json.loads(report.read_text())["cases"][0]["verdict"]
            if result != "pass":
                return result
    return "pass"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("arguments", nargs="*")
    options = parser.parse_args()

    candidates = mutations()
    judge = partial(verdict, build=options.build.resolve(), arguments=options.arguments)
    caught = tried = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for mutation, result in zip(candidates, pool.map(judge, candidates)):
            print(f"{'SURVIVED' if result == 'pass' else result:12}{mutation}", flush=True)
            # A mutation that does not compile tests nothing.
            tried += result != "build-error"
            caught += result not in ("pass", "build-error")
    print(f"{caught} of {tried} caught; {len(candidates) - tried} more did not compile")


if __name__ == "__main__":
    main()
