"""Input past a limit is refused before MkDocs' own parser gets to hang or crash on it."""

import pytest

from tests.support.sites import form, page


def bomb(line):
    levels = (f"a{n + 1}: &a{n + 1} {line.format(*[f'*a{n}'] * 9)}" for n in range(30))
    return "\n".join(["a0: &a0 {k: v}", *levels])


@pytest.mark.parametrize(
    "yaml",
    [
        "x: " + "a" * 1_000_000,
        "x: " + "[" * 200_000,
        "x: [" + "a," * 50_001 + "]",
        bomb("[{}, {}, {}, {}, {}, {}, {}, {}, {}]"),
        bomb("{{<<: [{}, {}, {}, {}, {}, {}, {}, {}, {}]}}"),
        f"a: &a {'a' * 100_000}\nb: [{'*a, ' * 20}]",
    ],
    ids=["size", "nesting", "values", "aliases", "merges", "aliased-text"],
)
def test_refused(build, yaml):
    built = build({"index.md": f"---\nwebmcp: {{}}\n{yaml}\n---\n"})
    assert built.failed
    assert built.codes() == ["limit"]


def test_a_select_with_a_thousand_options_works(build):
    options = [{"value": f"v{n}", "label": f"Option {n}"} for n in range(1000)]
    built = build({"index.md": page(form(fields=[{"name": "a", "options": options}]))})
    assert len(built.tools["send_note"]["inputSchema"]["properties"]["a"]["enum"]) == 1001
