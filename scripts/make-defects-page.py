#!/usr/bin/env python3
"""Makes docs/defects.md from data/defects.toml."""
import argparse
import textwrap
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

INTRODUCTION = """\
<!-- scripts/make-defects-page.py makes this page from data/defects.toml. Edit those. -->
# Defects found

Each defect is a place where a driver departs from the OpenCL specification. To see one:

```sh
smallptcl verify --device NAME --filter probe/d1-loop-round-loop
```

Each probe's expected values come from the host. Unless its entry says otherwise, it passes on at
least two other implementations, and runs without a complaint under Oclgrind's checks of memory
accesses, data races and uninitialised values, if Oclgrind has the features that it needs. The tests
hold the probes that fail on each installed driver to this list. [`fuzz`](fuzz.md) found D37 to D70,
and D115 to D119.

The tracer cases named are the simplest that show a defect; under `--full`, others that share the
construct fail too. The pairwise set has been run whole on PoCL 3.1, PoCL 7.1, Intel's runtime and
NVIDIA's driver."""


@dataclass(frozen=True)
class Driver:
    name: str
    platform: str
    version: str
    tested: str

    def __str__(self) -> str:
        return f"{self.name} {self.version}"


@dataclass(frozen=True)
class Defect:
    id: str
    title: str
    drivers: list[str]
    construct: str
    right: str
    got: str
    cases: list[str]
    evidence: str = ""
    cure_environment: list[str] = field(default_factory=list)
    cure_options: str = ""
    cure_drivers: list[str] = field(default_factory=list)
    fixed_in: str = ""
    triggers: list[str] = field(default_factory=list)
    site: str = ""
    no_cure: list[str] = field(default_factory=list)


def bullet(label: str, text: str) -> str:
    return textwrap.fill(f"- **{label}:** {text}", 100, subsequent_indent="  ",
                         break_long_words=False, break_on_hyphens=False)


def index(drivers: dict[str, Driver], defects: list[Defect]) -> str:
    def links(key: str) -> str:
        return ", ".join(f"[{each.id}](#{each.id.lower()})" for each in defects
                         if key in each.drivers)

    return "\n".join(bullet(str(driver), f"{links(key)}. {driver.tested}.")
                     for key, driver in drivers.items())


def section(defect: Defect, drivers: dict[str, Driver]) -> str:
    def names(keys: list[str]) -> str:
        return ", ".join(str(drivers[key]) for key in keys)

    cures = [f"`{setting}` in the environment" for setting in defect.cure_environment]
    if defect.cure_options:
        cures.append(f"`{defect.cure_options}` in the build options")
    where = f", on {names(defect.cure_drivers)}" if defect.cure_drivers else ""
    facts = {"Drivers": names(defect.drivers), "Construct": defect.construct,
             "Right": defect.right, "Got": defect.got,
             "Cases": ", ".join(f"`{case}`" for case in defect.cases),
             "Evidence": defect.evidence, "Cure": " and ".join(cures) + where,
             "Fixed in": defect.fixed_in}
    # The heading is the id alone, so that links to it outlast a change of title.
    return "\n".join([f"### {defect.id}", "", f"{defect.title}.", "",
                      *(bullet(label, text) for label, text in facts.items() if text)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", nargs="?", type=Path, default=ROOT / "docs/defects.md",
                        help="where to write it instead")
    page: Path = parser.parse_args().page

    data = tomllib.loads((ROOT / "data/defects.toml").read_text(encoding="utf-8"))
    drivers = {key: Driver(**fields) for key, fields in data["driver"].items()}
    defects = [Defect(**fields) for fields in data["defect"]]
    parts = [INTRODUCTION, "## By driver", index(drivers, defects), "## The defects",
             *(section(defect, drivers) for defect in defects)]
    page.write_text("\n\n".join(parts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
