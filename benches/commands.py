#!/usr/bin/env python3
"""Times every command, from `init` on, in a scratch copy of each given project.

Usage: benches/commands.py FOLDER...
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import ARCHDOC, Command, Cost, medians, print_table


def output(folder: Path, *command: str | Path) -> str:
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout


def commit(folder: Path) -> None:
    output(folder, "git", "add", "--all")
    # git would go on packing in the background while commands are timed.
    settings = ["user.name=bench", "user.email=bench@example.invalid", "gc.auto=0", "maintenance.auto=false"]
    output(folder, "git", *(part for setting in settings for part in ("-c", setting)), "commit", "-m", "State")


def measure(project: Path, scratch: Path) -> dict[str, Cost]:
    folder = shutil.copytree(project, scratch / "project", symlinks=True, ignore=shutil.ignore_patterns(".git", "archdoc.yaml"))
    output(folder, "git", "init")
    commit(folder)

    def reset() -> None:
        output(folder, "git", "reset", "--hard")
        output(folder, "git", "clean", "--force", "-d")

    costs = medians({"init": [ARCHDOC, "init"]}, folder, rounds=3, reset=reset)
    commit(folder)
    (scratch / "wiki").mkdir()
    rings = json.loads(output(folder, ARCHDOC, "check", "--format", "json"))["checked"]["rings"]
    file = output(folder, ARCHDOC, "graph").split("\t")[0]
    arguments: dict[str, Command] = {
        "check --only rules": [],
        "check": [],
        "generate": [],
        "baseline": [],
        "graph": [],
        "why": [rings[-1], rings[0]],
        "explain": [file],
        "diff": ["HEAD"],
        "adr list": [],
        "site": ["--out", scratch / "site"],
        "wiki": [scratch / "wiki"],
        "new-adr": ["Measure", "--no-edit"],
    }
    commands: dict[str, Command] = {name: [ARCHDOC, *name.split(), *rest] for name, rest in arguments.items()}
    return costs | medians(commands, folder, rounds=5, reset=reset)


def main() -> None:
    columns: dict[str, dict[str, Cost]] = {}
    for project in (Path(argument).resolve() for argument in sys.argv[1:]):
        with tempfile.TemporaryDirectory(prefix="archdoc") as scratch:
            columns[project.name] = measure(project, Path(scratch))
    if not columns:
        raise SystemExit(__doc__)
    names = next(iter(columns.values()))
    print_table(["Command", *columns], [[f"`{name}`", *(f"{costs[name].milliseconds:.0f} ms" for costs in columns.values())] for name in names])


if __name__ == "__main__":
    main()
