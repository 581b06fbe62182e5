#!/usr/bin/env python3
"""Times `archdoc check` beside the fastest peers, on one job: a forbidden import, and no cycles.

Usage: benches/peers.py [PROJECT...]
"""

import json
import shutil
import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import downloads
from timing import ARCHDOC, Command, medians, print_table

GO: str = "go-nocgo=1.26.3"


@dataclass(frozen=True)
class Job:
    name: str
    get: Callable[[], Path]
    peers: Callable[["Job", Path], dict[str, Command]]
    importer: str
    forbidden: str


def arch_lint(job: Job, folder: Path) -> dict[str, Command]:
    (folder / "arch-lint.toml").write_text(f"""
preset = "minimal"
analyzer.exclude = ["tests/**", "benches/**", "build.rs"]
rules.no-unwrap-expect.enabled = false
scopes = [{{ name = "importer", paths = ["{job.importer}/**"] }}, {{ name = "forbidden", paths = ["{job.forbidden}/**"] }}]
deny-scope-dep = [{{ from = "importer", to = ["forbidden"], message = "no" }}]
acyclic = [{{}}]
""")
    return {"arch-lint": [downloads.cargo_tool("arch-lint-cli@0.11.0") / "arch-lint", "check"]}


def go_list(_job: Job, _folder: Path) -> dict[str, Command]:
    """In the toolchain's own copy, where its package index is warm. It only prints the graph."""
    go = downloads.conda(GO)
    return {"go list": [go / "bin/go", "-C", go / "go/src/cmd", "list", "-e", "-f", "{{.ImportPath}} {{.Imports}}", "./..."]}


def python_peers(job: Job, folder: Path) -> dict[str, Command]:
    tools = downloads.python_tools("import-linter==2.18", "grimp==3.21", "ruff==0.17.8")
    (folder / ".importlinter").write_text(f"""
[importlinter]
root_package = {job.name}
[importlinter:contract:forbidden]
name = forbidden
type = forbidden
source_modules = {job.importer.replace("/", ".")}
forbidden_modules = {job.forbidden.replace("/", ".")}
allow_indirect_imports = True
[importlinter:contract:cycles]
name = cycles
type = acyclic_siblings
ancestors = {job.name}
""")
    return {
        "import-linter": [tools / "lint-imports", "--no-cache"],
        "ruff": [tools / "ruff", "analyze", "graph", "--isolated", "--preview", job.name],
    }


def rev_dep(job: Job, folder: Path) -> dict[str, Command]:
    boundary = {"name": "forbidden", "pattern": f"{job.importer}/**", "deny": [f"{job.forbidden}/**"]}
    cycles = {"enabled": True, "algorithm": "SCC"}
    rules = [{"path": ".", "moduleBoundaries": [boundary], "circularImportsDetection": cycles}]
    (folder / "rev-dep.config.json").write_text(json.dumps({"configVersion": "1.10", "rules": rules}))
    return {"rev-dep": [downloads.rev_dep("2.19.1"), "config", "run", "--list-all-issues"]}


JOBS: list[Job] = [
    Job("tokio", lambda: downloads.crate("tokio@1.55.1"), arch_lint, "src/sync", "src/runtime"),
    Job("go-cmd", lambda: downloads.conda(GO) / "go/src/cmd", go_list, "compile", "internal/obj"),
    Job("django", lambda: downloads.wheel("django==5.2.20"), python_peers, "django/utils", "django/core"),
    Job("homeassistant", lambda: downloads.wheel("homeassistant==2024.3.3"), python_peers, "homeassistant/helpers", "homeassistant/components"),
    Job("rxjs", lambda: downloads.npm("rxjs@7.8.2", "src"), rev_dep, "src/internal/operators", "src/internal/observable"),
    Job("effect", lambda: downloads.npm("effect@4.2.3", "src"), rev_dep, "src/http", "src/internal"),
    Job("three", lambda: downloads.npm("three@0.188.0", "src", "examples/jsm"), rev_dep, "src/renderers", "src/nodes"),
    Job("monaco", lambda: downloads.npm("monaco-editor@0.58.0", "esm"), rev_dep, "esm/vs/editor", "esm/vs/platform"),
]


def main() -> None:
    rows: list[list[str]] = []
    ratios: dict[str, list[float]] = defaultdict(list)
    for job in JOBS:
        if sys.argv[1:] and job.name not in sys.argv[1:]:
            continue
        with tempfile.TemporaryDirectory(prefix="archdoc") as scratch:
            folder = shutil.copytree(job.get(), Path(scratch, job.name))
            rules = [{"name": "forbidden", "in": job.importer, "must_not_import": job.forbidden}, {"name": "cycles", "acyclic": "files"}]
            (folder / "archdoc.yaml").write_text(json.dumps({"rules": rules}))
            peers = job.peers(job, folder)
            costs = medians({"archdoc": [ARCHDOC, "check", "--only", "rules"], **peers}, folder, rounds=11)
        ours = costs["archdoc"]
        for peer in peers:
            ratios[peer].append(costs[peer].milliseconds / ours.milliseconds)
            theirs = f"{costs[peer].milliseconds:.0f} ms"
            rows.append([job.name, f"{ours.milliseconds:.0f} ms", f"{ours.megabytes:.0f} MB", peer, theirs, f"{ratios[peer][-1]:.1f}x"])
    print_table(["Project", "archdoc", "Memory", "Peer", "Its time", "Ratio"], rows)
    print("\nGeometric means:", ", ".join(f"{statistics.geometric_mean(each):.1f}x {peer}" for peer, each in ratios.items()))


if __name__ == "__main__":
    main()
