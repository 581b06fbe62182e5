"""Gets pinned projects and peers through cargo, npm, pip and micromamba, and keeps them in the user's cache folder."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

CACHE: Path = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "archdoc-benches"


def run(*command: str | Path, folder: Path | None = None) -> None:
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def kept(name: str, make: Callable[[Path], object]) -> Path:
    folder = CACHE / name.replace("/", "+")
    done = folder.with_name(folder.name + ".done")
    if not done.exists():
        print(f"getting {name}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        make(folder)
        done.touch()
    return folder


def crate(spec: str) -> Path:
    def make(folder: Path) -> None:
        run("cargo", "info", "--quiet", spec, folder=CACHE)
        registry = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo")) / "registry/src"
        shutil.copytree(next(registry.glob(f"*/{spec.replace('@', '-')}")), folder)

    return kept(spec, make)


def npm(spec: str, *parts: str) -> Path:
    """Only package.json and `parts`: a package's build output would be checked twice."""

    def make(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            run("npm", "pack", "--silent", spec, folder=Path(scratch))
            folder.mkdir()
            members = [f"package/{part}" for part in ("package.json", *parts)]
            run("tar", "xzf", next(Path(scratch).glob("*.tgz")), "--strip-components=1", *members, folder=folder)

    return kept(spec, make)


def wheel(spec: str) -> Path:
    install = (sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--target")
    return kept(spec, lambda folder: run(*install, folder, spec))


def python_tools(*specs: str) -> Path:
    def make(folder: Path) -> None:
        run(sys.executable, "-m", "venv", folder)
        run(folder / "bin/pip", "install", "--quiet", *specs)

    return kept("+".join(specs), make) / "bin"


def cargo_tool(spec: str) -> Path:
    return kept(spec, lambda folder: run("cargo", "install", "--quiet", "--locked", "--root", folder, spec)) / "bin"


def conda(spec: str) -> Path:
    return kept(spec, lambda folder: run("micromamba", "create", "--yes", "--quiet", "-c", "conda-forge", "-p", folder, spec))


def rev_dep(version: str) -> Path:
    machine = "arm64" if platform.machine() in ("arm64", "aarch64") else "x64"
    program = npm(f"@rev-dep/{sys.platform}-{machine}@{version}", "bin") / "bin/rev-dep"
    program.chmod(0o755)
    return program
