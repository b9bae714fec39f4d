"""How quickly, and in how much memory, input past a limit is refused."""

import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.harness import build, configure
from benchmarks.sites import write_files

MEGABYTES_CAP = 400


def _front_matters() -> Iterator[tuple[str, str]]:
    yield "size", "x: " + "a" * 20_000_000
    yield "nesting", "x: " + "[" * 500_000
    yield "values", "x: [" + "a," * 400_000 + "]"
    aliases = (f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]" for n in range(30))
    yield "aliases", "\n".join(["a0: &a0 a", *aliases])


def _tables() -> Iterator[tuple[str, str]]:
    yield "size.csv", "a,b\n" * 10_000_000
    yield "rows.csv", "a,b\n" * 2_000_000
    yield "quoted_rows.tsv", '"a"\t"b"\n' * 1_100_000
    yield "header.csv", ",".join(f"c{n}" for n in range(1_000_000)) + "\n1,2" * 20_000
    yield "quoted_header.csv", '"ab",' * 1_900_000 + "\n1,2"
    yield "short_rows.csv", ",".join(f"c{n}" for n in range(200)) + "\n1,2" * 2_000_000
    yield "options.csv", "a\n" + "".join(f"v{n}\n" for n in range(50_000))
    nested = [{"a": dict.fromkeys("abcdefghij", 1)}] * 80_000 + [
        {"a": dict.fromkeys(range(300), 1)}
    ]
    yield "columns.json", json.dumps(nested)
    yield "nesting.json", "[" * 5_000_000
    # The columns of YAML are counted once it is parsed, so these stay within its limit on values.
    yield "columns.yml", "".join(f"- {json.dumps(row)}\n" for row in nested[-6_400:])
    wide = "".join(f"    c{n}: 1\n" for n in range(300))
    rows = "".join(f"  E{n}:\n    a: 1\n    b: 2\n" for n in range(24_000))
    yield "keyed_columns.yml", f"errors:\n{rows}  last:\n{wide}"
    yield "one_row.yml", "- a: 1\n" + "".join(f"  c{n}: 1\n" for n in range(74_000))
    yield "sparse.yml", "".join(f"- c{n % 100}: 1\n" for n in range(49_000))
    yield "values.yml", "- a: 1\n" * 900_000


def _sites() -> Iterator[tuple[str, dict[str, str]]]:
    for name, yaml in _front_matters():
        yield name, {"index.md": f"---\nwebmcp: {{}}\n{yaml}\n---\n"}
    for name, text in _tables():
        form = {"name": "find_rows", "description": "Find rows.", "lookup": name}
        keys = {"forms": [form | {"fields": [{"name": "a", "type": "select"}]}]}
        yield name, {"index.md": f"---\nwebmcp: {json.dumps(keys)}\n---\n", name: text}


def refusals(folder: Path, real: Path) -> Iterator[Figure]:
    costs = {}
    for name, files in _sites():
        config = configure(folder, "site", write_files(folder / name, files), {})
        costs[name] = build(config, timed=True, refused_as="[limit]", megabytes_cap=MEGABYTES_CAP)
    seconds = {name: cost.plugin_seconds for name, cost in costs.items()}
    detail = ", ".join(f"{name} {spent:.2f}" for name, spent in seconds.items())
    yield Figure("Slowest refusal of input past a limit", max(seconds.values()), "s", 1, detail)
    name = max(costs, key=lambda name: costs[name].megabytes)
    yield Figure("Most memory in a refusal", costs[name].megabytes, "MB", MEGABYTES_CAP, name)
