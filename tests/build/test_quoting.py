"""Which places in a template quoting can protect. `§` is safe there, and `¤` is not."""

import pytest

from mkdocs_webmcp._internal.backends.template.quoting import SLOT, safe_slots

PLACES = {
    "shell": [
        "run § --a=§ §/x 'q'§ \"$HOME\"§ $(cat §) a#§",
        "run '¤' \"a ¤\" `b ¤` \\¤ $¤ $A¤ ${A:-¤} $((¤)) $'\\' ¤' ~¤ §",
        "run § # don't ¤\nnext §",
        "cat <<EOF\n¤\nEOF\nrun § <<< §",
        "cat <<-'END'\n\t¤\n\tEND\nrun §",
        'echo "$(cat "¤")" ¤',
        "echo 'never closed ¤",
    ],
    "powershell": [
        "run § -Name § --a=§; $a = §; $b=§; f(§, §)",
        "run '¤' \"¤\" ¤.txt ¤¤ a¤ -p=¤ $¤ @¤ `¤ § # ¤",
        "@'\n¤\n'@ <# ¤ #> §\nrun --% ¤",
    ],
    "json": ['{"a": §, §: [§, §]}', '{"a": "¤", "b": "x\\" ¤", "c": 1¤, "d": ¤¤} // ¤'],
    "yaml": [
        "a: §\n§: [§, §]\nb:\n  - §  # ¤",
        "a: x ¤\nb: '¤'\nc: |\n  k: ¤\nd: §\ne: ¤/x",
        "a: x, ¤\nb: http://¤",
        'a: "¤"',
    ],
    "toml": ["[a.§]\nb = §\nc = [§] # ¤", 'a = "¤"\nb = """\nk = ¤\n"""\nc = \'¤\'\nd = x¤'],
}


@pytest.mark.parametrize(
    ("dialect", "text"), [(dialect, text) for dialect in PLACES for text in PLACES[dialect]]
)
def test_safe_places(dialect, text):
    safe = safe_slots(dialect, text.replace("§", SLOT).replace("¤", SLOT))
    scanned = ("§" if i in safe else "¤" if c in "§¤" else c for i, c in enumerate(text))
    assert "".join(scanned) == text
