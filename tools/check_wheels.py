"""Checks that every dependency has a wheel on each supported Python and system: python -m tools.check_wheels

pip judges a requirement's markers by the Python that runs it, whatever `--platform` says. So this asks pip's
dry run for one layer of requirements at a time, and judges the markers itself. Name versions, such as
3.15, to check those instead.
"""

import json
import subprocess
import sys
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
EXTRAS = ("demo", "metrics", "postgres")


class System(NamedTuple):
    name: str
    sys_platform: str
    machine: str
    tags: list[str]  # of the wheels that it can install


def _linux(machine: str) -> System:
    tags = [f"manylinux_2_{glibc}_{machine}" for glibc in range(17, 32)]  # 2.31 is Debian 11's
    return System("Linux", "linux", machine, [*tags, f"manylinux2014_{machine}"])


SYSTEMS = [
    _linux("x86_64"),
    _linux("aarch64"),
    System("Darwin", "darwin", "arm64", ["macosx_14_0_arm64"]),
    System("Darwin", "darwin", "x86_64", ["macosx_14_0_x86_64"]),
    System("Windows", "win32", "AMD64", ["win_amd64"]),
    System("Windows", "win32", "ARM64", ["win_arm64"]),
]


class NoWheel(Exception):
    """pip found no wheel for a requirement. The text is what it said."""


def applicable(lines: Iterable[str], extras: Iterable[str], python: str, system: System) -> set[Requirement]:
    """Returns the requirements whose markers hold on that Python and system, without those markers."""
    environment = {
        "python_version": python,
        "python_full_version": f"{python}.0",
        "sys_platform": system.sys_platform,
        "platform_system": system.name,
        "platform_machine": system.machine,
        "os_name": "nt" if system.name == "Windows" else "posix",
    }
    found = set()
    for requirement in map(Requirement, lines):
        marker, requirement.marker = requirement.marker, None
        if not marker or any(marker.evaluate(environment | {"extra": extra}) for extra in ["", *extras]):
            found.add(requirement)
    return found


def dry_run(requirements: set[Requirement], python: str, system: System) -> dict[str, list[str]]:
    """Has pip choose a wheel for each requirement, and returns what each of those requires in turn."""
    command = [sys.executable, "-m", "pip", "install", "--dry-run", "--quiet", "--report=-", "--no-deps"]
    command += ["--only-binary=:all:", "--target=unused", f"--constraint={ROOT / 'constraints.txt'}"]
    command += ["--ignore-requires-python"]  # which pip would hold against the Python that runs it
    command += [f"--python-version={python}", *(f"--platform={tag}" for tag in system.tags)]
    command += [f"{one.name}{one.specifier}" for one in requirements]
    pip = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if pip.returncode:
        raise NoWheel(pip.stderr[pip.stderr.find("ERROR") :].strip())
    chosen = [one["metadata"] for one in json.loads(pip.stdout)["install"]]
    for one in chosen:
        if f"{python}.99" not in SpecifierSet(one.get("requires_python", "")):
            raise NoWheel(f"{one['name']} {one['version']} requires Python {one['requires_python']}")
    return {canonicalize_name(one["name"]): one.get("requires_dist", []) for one in chosen}


def count_wheels(lines: list[str], python: str, system: System) -> int:
    """Follows the requirements to their ends, and returns how many packages they need."""
    checked: set[Requirement] = set()
    layer = applicable(lines, [], python, system)
    while layer:
        requires = dry_run(layer, python, system)
        checked |= layer
        below = [
            applicable(requires[canonicalize_name(one.name)], one.extras, python, system) for one in layer
        ]
        layer = set().union(*below) - checked
    return len({canonicalize_name(one.name) for one in checked})


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = project["dependencies"] + [
        one for extra in EXTRAS for one in project["optional-dependencies"][extra]
    ]
    supported = SpecifierSet(project["requires-python"]).filter(f"3.{minor}" for minor in range(30))
    failed = False
    for python in sys.argv[1:] or supported:
        for system in SYSTEMS:
            try:
                verdict = f"{count_wheels(lines, python, system)} wheels"
            except NoWheel as error:
                verdict, failed = f"FAILED\n{error}", True
            print(f"Python {python} on {system.name} {system.machine}: {verdict}", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
