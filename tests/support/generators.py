"""Seeded forms, declared and hand-written, for the browser to judge."""

from html import escape

from mkdocs_webmcp._internal.model.form import ALL_TYPES, CHOICE_TYPES, TYPES_TAKING
from mkdocs_webmcp._internal.schema.attributes import is_valid_pattern

TEXTS = [
    "Plain",
    "two  spaces",
    "Ünï 技術 🎉",
    "<b>&amp;</b>",
    'a "q" \'s',
    "line\nbreak",
    "\xa0x\xa0",
]
VALUES = ["a", "b c", "3.10", "010", "Yes", "技術", "<&>", 'q"', " padded "]
PATTERNS = [
    "[A-Z]{3}", r"\d+", "[a-z-]+", r"[\w.-]+", "[(]", "(?P<x>a)", r"[a-z\-]+", r"\p{L}+", "a|b",
    "(?<x>a)", "[a&&b]", "a)(b", r"\-", "(?i:a)", "[|]", "a{2,1}", r"\8", "(?<=a)b", "",
    r"[\w.@$!%*?&]+", "[^!?]", "[!!]",
]  # fmt: skip
VALID_PATTERNS = list(filter(is_valid_pattern, PATTERNS))
BOUNDS = {
    "number": (["0", "1", "-5", ".3", "1.5"], ["10", "1e3", "99.99"], ["1", "2", ".1", "any"]),
    "range": (["0", "1", "-5", "0.5"], ["10", "200"], ["1", "5", "0.25", "any"]),
    "date": (["2030-01-01"], ["2031-01-01"], ["7"]),
    "time": (["09:00"], ["17:00"], ["1", "0.5", "900", "any"]),
    "datetime-local": (["2030-01-01T09:00"], ["2031-01-01T09:00"], ["30", "0.001", "60"]),
    "month": (["2030-01"], ["2031-01"], ["3"]),
    "week": (["2030-W01"], ["2031-W01"], ["2"]),
}


def declared_field(random, name, kind):
    choices = {
        **dict.fromkeys(("label", "help", "description", "title", "placeholder"), TEXTS),
        **dict(zip(("min", "max", "step"), BOUNDS.get(kind, ()), strict=False)),
        "required": [True], "multiple": [True], "pattern": VALID_PATTERNS, "minlength": [2],
        "maxlength": [80], "rows": [3], "accept": [".txt"],
    }  # fmt: skip
    field = {"name": name, "type": kind}
    for key, values in choices.items():
        if kind in TYPES_TAKING[key] and random.random() < 0.4:
            field[key] = random.choice(values)
    if kind in CHOICE_TYPES:
        values = random.sample(VALUES, random.randint(1, 4))
        labelled = {value: random.choice(TEXTS) for value in values}
        field["options"] = random.choice([values, labelled])
        if random.random() < 0.3:
            field["default"] = values[0]
    return field


def declared_form(random, name):
    kinds = random.sample(sorted(ALL_TYPES), random.randint(0, 8))
    return {
        "name": name,
        "description": random.choice(TEXTS),
        "handler": "echo.js",
        "fields": [declared_field(random, f"f{i}", kind) for i, kind in enumerate(kinds)],
        **({"title": random.choice(TEXTS)} if random.random() < 0.5 else {}),
    }


def _condition(random, earlier):
    field = random.choice(earlier)
    values = [o["value"] if isinstance(o, dict) else o for o in field.get("options", [])]
    wanted = random.choice([random.choice(values), values[:2], []]) if values else []
    tests = [field["name"], {field["name"]: wanted}, {field["name"]: {"not": wanted}}]
    return random.choice([*tests, random.sample(tests, 2)])


def picker_form(random, name):
    """With conditions, help on options, an intro, `live`, `share` and the compact layout."""
    declared = declared_form(random, name)
    for index, field in enumerate(fields := declared["fields"]):
        if index and random.random() < 0.5:
            field["when"] = _condition(random, fields[:index])
        if "options" in field:
            field["options"] = [{"value": value} for value in field["options"]]
        for option in field.get("options", []):
            if random.random() < 0.3:
                option["help"] = random.choice(TEXTS)
            if index and random.random() < 0.4:
                option["when"] = _condition(random, fields[:index])
    keys = {"live": True, "share": True, "layout": "compact", "intro": random.choice(TEXTS)}
    return declared | {"effect": "read"} | {k: v for k, v in keys.items() if random.random() < 0.5}


# If Chromium's parser pauses inside a form, the schema stays half done until a control follows.
LAST_CONTROL = '<button name="last">Go</button>'


def _some(random, attributes, chance):
    chosen = [(key, random.choice(v)) for key, v in attributes.items() if random.random() < chance]
    return "".join(f' {key}="{escape(value)}"' for key, value in chosen)


def _control(random, form, name, kind):
    numbers = ["0", "1", "2", ".3", "0.1", "-4", "1e2", "59", "60", "+1", "1.", " 2", "x", ""]
    own = _some(random, {"disabled": [""], "readonly": [""], "hidden": [""]}, 0.08)
    own += _some(
        random,
        {
            "required": [""], "multiple": [""], "pattern": PATTERNS, "value": numbers + VALUES,
            "min": numbers, "max": numbers, "step": [*numbers, "any", "ANY"], "maxlength": ["3"],
            "toolparamdescription": [*TEXTS, "", " "], "aria-description": TEXTS,
            "aria-label": TEXTS, "title": TEXTS,
        },
        0.3,
    )  # fmt: skip
    id = f"{form}-{random.getrandbits(32)}"
    own += f' id="{id}" name="{name}"'
    if kind == "select":
        possible = {"value": [*VALUES, ""], "label": TEXTS, "disabled": [""]}
        options = "".join(
            f"<option{_some(random, possible, 0.4)}>"
            f"{escape(random.choice([*TEXTS, ' x ', '']))}</option>"
            for _ in range(random.randint(0, 3))
        )
        options = random.choice([options, f"<optgroup>{options}</optgroup>"])
        html = f"<select{own}>{options}</select>"
    elif kind in ("textarea", "button", "output"):
        html = f"<{kind}{own}>inner</{kind}>"
    else:
        html = f'<input type="{kind}"{own}>'
    text = escape(random.choice([*TEXTS, " "])) + random.choice(["", " <span hidden>*</span> "])
    label = f'<label for="{id}">{text}</label>'
    return random.choice([html, label + html, f"<label>{text}{html}</label>", label + html + label])


def hand_written_form(random, name):
    kinds = [*sorted(ALL_TYPES - {"checkboxes"}), "radio", "checkbox", "select", "number", "range"]
    kinds += ["button", "output", "submit", "TEXT", "bogus"]
    parts = []
    for index in range(random.randint(1, 7)):
        kind = random.choice(kinds)
        field = random.choice([f"f{index}"] * 6 + ["f0", f" f{index} ", "a[]", ""])
        count = random.randint(1, 3) if kind in ("radio", "checkbox") else 1
        html = ""
        for _ in range(count):
            html += _control(random, name, field, kind)
            if random.random() < 0.3:
                own = _some(random, {"toolparamdescription": TEXTS}, 0.7)
                own += _some(random, {"disabled": [""]}, 0.1)
                html = f"<fieldset{own}><legend>Legend</legend>{html}</fieldset>"
        parts.append(html)
    outside = random.choice(["", "", f'<input name="outside" form="{name}" required>'])
    content = "".join(parts) + LAST_CONTROL
    return f'<form id="{name}" toolname="{name}" tooldescription="d">{content}</form>{outside}'
