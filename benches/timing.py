"""Times whole processes."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

CHECKOUT: Path = Path(__file__).resolve().parent.parent
ARCHDOC: Path = Path(os.environ.get("ARCHDOC", CHECKOUT / "target/release/archdoc")).resolve()
# No peer may call home or fetch anything while it is timed.
OFFLINE: dict[str, str] = {"REV_DEP_TELEMETRY_OFF": "true", "GOPROXY": "off", "GOTOOLCHAIN": "local", "CGO_ENABLED": "0"}

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    milliseconds: float
    megabytes: float


def once(command: Command, folder: Path) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=folder, env=os.environ | OFFLINE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    elapsed = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(map(str, command))} in {folder} ended with {process.returncode}")
    return Cost(elapsed * 1000, usage.ru_maxrss / 1024)


def medians(commands: dict[str, Command], folder: Path, rounds: int, reset: Callable[[], object] = lambda: None) -> dict[str, Cost]:
    """The commands take turns, so that noise falls on all alike. The first round only warms the file cache."""
    costs: dict[str, list[Cost]] = {name: [] for name in commands}
    for _ in range(rounds + 1):
        reset()
        for name, command in commands.items():
            costs[name].append(once(command, folder))
    return {
        name: Cost(statistics.median(cost.milliseconds for cost in runs[1:]), max(cost.megabytes for cost in runs))
        for name, runs in costs.items()
    }


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(row)} |")
