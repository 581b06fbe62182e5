#!/usr/bin/env python3
"""Times `archdoc check` on generated projects in the shapes that go quadratic, at a tenth of their size and at full size.

Usage: benches/scale.py [SHAPE...]
"""

import json
import random
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from timing import ARCHDOC, Cost, medians, once, print_table

Files = Iterator[tuple[str, str]]


def config(**keys: object) -> tuple[str, str]:
    return "archdoc.yaml", json.dumps(keys, indent=1)


def module(number: int) -> str:
    return f"p{number // 50}/m{number}"


def source(number: int, imported: list[int]) -> tuple[str, str]:
    imports = "".join(f'import {{ v{other} }} from "../{module(other)}";\n' for other in imported)
    return f"src/{module(number)}.ts", f"{imports}export const v{number} = {number};\n"


def wide(tenths: int) -> Files:
    """100,000 files, 1,000,000 imports, 200 rules, a baseline of 50,000 lines."""
    count, dice = 10_000 * tenths, random.Random(1)
    rules: list[dict[str, object]] = [{"name": "cycles", "acyclic": "files"}]
    rules.append({"name": "old", "in": "src", "must_not_import": "src/p0"})
    for number in range(2, 200):
        scope, above = f"src/p{number}", f"src/p{dice.randrange(number + 1, 201)}"
        kinds: list[dict[str, object]] = [
            {"in": scope, "must_not_import": above},
            {"in": scope, "must_not_import": f"{above}/**/*.ts", "transitive": True},
            {"in": scope, "must_not_contain": r"\bfetch\("},
            {"in": scope, "imported_only_by": "src/p*"},
        ]
        rules.append({"name": f"rule-{number}", **kinds[number % len(kinds)]})
    yield config(rings=[{"name": "base", "paths": ["src/p0", "src/p1"]}, {"name": "rest", "paths": "src"}], rules=rules)
    for number in range(count + 50):
        imported = dice.sample(range(50, number), 10) if number >= 60 else []
        yield source(number, imported[1:] + [0] if imported and number % 2 else imported)


def cycle(tenths: int) -> Files:
    """One cycle of 50,000 files and 500,000 imports, all in the baseline."""
    count, dice = 5_000 * tenths, random.Random(1)
    yield config(rules=[{"name": "cycles", "acyclic": "files"}])
    for number in range(count):
        yield source(number, [(number + 1) % count, *dice.sample(range(count), 9)])


def chain(tenths: int) -> Files:
    """A chain 50,000 deep, of which every file breaks a transitive rule."""
    yield config(rules=[{"name": "far", "in": "src", "must_not_import": "src/p0/m0.ts", "transitive": True}])
    for number in range(5_000 * tenths):
        yield source(number, [number - 1] if number else [])


def siblings(tenths: int) -> Files:
    """`independent`, with chains, over 2,000 siblings."""
    yield config(rules=[{"name": "apart", "independent": "src/*", "transitive": True}])
    yield "common.ts", 'import "./src/p0/m0";\n'
    for number in range(200 * tenths):
        for part in range(10):
            yield f"src/p{number}/m{part}.ts", f'import "../../common";\nimport "./m{(part + 1) % 10}";\n'


def globs(tenths: int) -> Files:
    """5,000 Rust modules that all re-export into the root and import all from it."""
    count = 500 * tenths
    yield config(rules=[{"name": "cycles", "acyclic": "files"}])
    yield "Cargo.toml", '[package]\nname = "globs"\nedition = "2021"\n'
    yield "src/lib.rs", "".join(f"mod m{number};\npub use m{number}::*;\n" for number in range(count))
    for number in range(count):
        yield f"src/m{number}.rs", f"use crate::*;\npub struct T{number}(Option<Box<T{number // 2}>>, Vec<String>);\n"


def records(tenths: int) -> Files:
    """5,000 ADRs, of which each links to the one before."""
    yield config()
    for number in range(1, 500 * tenths + 1):
        link = f"Amends [{number - 1}]({number - 1:04}-choice.md)\n\n" if number > 1 else ""
        yield f"adr/{number:04}-choice.md", f"# {number}. Choice\n\nDate: 2024-01-31\n\n## Status\n\nAccepted\n\n{link}## Decision\n\n{'Words. ' * 200}\n"


def published(tenths: int) -> Files:
    """`site`, for 500 ADRs and 200 packages."""
    dice = random.Random(1)
    yield from list(records(1))[: 50 * tenths + 1]
    for number in range(1_000 * tenths):
        yield source(number, dice.sample(range(number), min(number, 3)))


def measure(shape: Callable[[int], Files], tenths: int) -> Cost:
    with tempfile.TemporaryDirectory(prefix="archdoc") as scratch:
        folder = Path(scratch)
        for name, text in shape(tenths):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        for step in ("baseline", "generate"):
            once([ARCHDOC, step], folder)
        command = "site" if shape is published else "check"
        return medians({command: [ARCHDOC, command]}, folder, rounds=5, reset=lambda: shutil.rmtree(folder / "book", ignore_errors=True))[command]


def main() -> None:
    rows: list[list[str]] = []
    for shape in (wide, cycle, chain, siblings, globs, records, published):
        if not sys.argv[1:] or shape.__name__ in sys.argv[1:]:
            tenth, whole = measure(shape, 1), measure(shape, 10)
            growth = f"{whole.milliseconds / tenth.milliseconds:.1f}x, {whole.megabytes / tenth.megabytes:.1f}x"
            costs = [f"{cost.milliseconds:.0f} ms, {cost.megabytes:.0f} MB" for cost in (tenth, whole)]
            rows.append([(shape.__doc__ or "").rstrip("."), *costs, growth])
    print_table(["Shape at full size", "A tenth", "Full size", "Growth"], rows)


if __name__ == "__main__":
    main()
