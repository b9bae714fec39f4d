"""Generates `template` forms that use all of the grammar, with awkward values."""

import json
from random import Random

from tests.support.sites import form

TEXTS = [
    "plain", "my app", "~", "~/a", "~/my app", "it's", "‘a’ ‛b‚", 'say "hi"', "50%!", "C:\\a\\",
    "$HOME `id`", "é😀語", " padded\u00a0", "\ufeffa\u2028b", "a\x85", "\x7f", "_a_b_ *c* [d]",
    "<b>&amp; < 1", "1. one", "# h", "- x", "``", "a!", "../up//x?", "$ ls", "é_ _é", "٣. x",
    "a,b", "-rf", "{os}", "\t", "a\x1c",
]  # fmt: skip
LINES = ["a\nb", " a \r\n\r\n b's\n", "x\n$ y\n> z", "\n\n", "one\u2028$ two"]
SCALARS = [
    ({"type": "number", "step": "any"}, ["1e21", "1.50", "-0", "010", "1e-7", "0.000001", "1e3"]),
    ({"type": "number", "min": 1, "max": 9, "step": 2}, ["3", "9"]),
    ({"type": "range", "min": 0.1, "max": 0.8, "step": 0.1}, ["0.3"]),
    ({"type": "range"}, ["7"]),
    ({"type": "color"}, ["#AABBCC"]),
    ({"type": "date", "min": "2030-01-01", "step": 2}, ["2030-01-03"]),
    ({"type": "time", "min": "22:00", "max": "02:00"}, ["23:30"]),
    ({"type": "datetime-local"}, ["2030-01-31 09:30:00"]),
    ({"type": "month", "max": "2031-01"}, ["2030-02"]),
    ({"type": "week", "step": 2}, ["2030-W05"]),
    ({"type": "email", "multiple": True}, ["a@b.org, c@d.org"]),
    ({"type": "url"}, ["https://example.org/a b", "https://"]),
    ({"type": "password"}, [" se'cret "]),
    (
        {"type": "text", "pattern": r"\d+", "minlength": 2, "maxlength": 3, "help": "Digits."},
        ["12"],
    ),
]
STRAY = [
    *TEXTS[:9],
    *LINES[:2],
    "",
    0,
    4,
    11,
    2.5,
    True,
    "1234",
    "09:30",
    "2030-01-02",
    None,
    ["a"],
]
"""Arguments that a field may well refuse."""
OPTIONS = {"os": ["linux", "mac", "win"], "tool": ["pip", "uv", "x-1"], "extras": ["a", "b", "c"]}
ONE_BOX = {"type": "checkboxes", "options": ["yes"]}
EACH = [("extras", "{extras}"), ("extras", "{extras.id:quoted}"), ("lines", "{lines}")]
EACH += [("extras", "{extras.spec}/a")]
SPECS = ["a", ["a", "b"], "a-{q}", ["{os}", "b"]]
SHELLS = {"sh": "$ ", "bash": "(é) me@host:~$ ", "console": "❯ ", "zsh": "% "}
SHELLS |= {"powershell": "PS C:\\é> ", "pwsh": "PS> ", "cmd": "C:\\> ", "bat": "D:\\a>"}
LANGUAGES = [*SHELLS, "json", "yaml", "toml", "text", "markdown", "python"]
NOTES = [
    "{q}", "**{q}** and *{os}*", "Run `{q}`.", "{lines}<br>{q}", "{q}[see {os.id}](other.md#top)",
    "[{q}](https://example.org/(a)/{q})", "<b> {q} </b><i>{n}</i> <u>é</u>",
    "[a]({q:raw}) {extras} {os.spec}",
]  # fmt: skip
URLS = [
    "https://example.org/{os}/{q}?v={n}", "other.md", "mailto:a@example.org?subject={q}", "{q:raw}",
    "https://EXAMPLE.org:443/é/../{os.id}", "https://example.org/{q:raw}", "#top",
]  # fmt: skip


class TemplateForm:
    """`declaration` builds, with `files` beside `mkdocs.yml` and a page `other.md`."""

    def __init__(self, seed):
        self.random, self.files, self.fields = Random(seed), {}, []
        self.name = f"get_text_{seed}"
        self._add_fields()
        language = LANGUAGES[seed % len(LANGUAGES)]
        cases = [self._case(language) | self._when(1) for _ in range(self.random.randrange(3))]
        cases += [self._matrix()] if self._maybe(0.3) else []
        cases += [self._case(language) | self._when(0.2)]
        self.declaration = form(self.name, fields=self.fields, language=language, template=cases)

    def stray_input(self):
        """Any values for a few fields, whether or not those apply or can take them."""
        pick, given = self.random.choice, {}
        for field in self.random.sample(self.fields, self.random.randint(1, 3)):
            name = field["name"]
            fitting = OPTIONS.get(name) or {"lines": LINES, "flag": [True, "0"]}.get(name, TEXTS)
            value = pick(STRAY if name == "n" or self._maybe(0.15) else fitting)
            given[name] = [value, *["c"] * pick([0, 1])] if name == "extras" else value
        return given

    def _maybe(self, chance=0.5):
        return self.random.random() < chance

    def _add_fields(self):
        pick = self.random.choice
        for name, values in OPTIONS.items():
            options = [
                {"value": value, "label": f"{value.title()} *é*"}
                | {
                    "vars": {
                        "id": pick([f"{value}1", "x y", "it's", *[""] * (name != "os")]),
                        "spec": pick(SPECS),
                    }
                }
                | self._when(0.3 if index or self._maybe(0.2) else 0)
                for index, value in enumerate(values)
            ]
            if name == "extras":
                kind = pick([{"type": "checkboxes"}, {"type": "select", "multiple": True}])
                default = self.random.sample(values, 2)
            else:
                kind, default = {"type": pick(["radio", "select"])}, pick(values)
                if self._maybe(0.15):
                    options.insert(pick([0, 3]), {"value": "", "label": "None"})
            self._add(name, kind | {"options": options}, default)
        self._add("flag", pick([{"type": "checkbox"}] * 3 + [ONE_BOX]), None)
        self._add("q", {}, pick([text for text in TEXTS if text.strip()]))
        self._add("lines", {"type": "textarea"}, pick(LINES[:3]))
        kind, defaults = pick(SCALARS)
        self._add("n", kind, pick(defaults), may_be_required=False)

    def _add(self, name, keys, default, may_be_required=True):
        field = {"name": name, "label": f"The {name}", **keys, **self._when(0.25)}
        if self._maybe(0.7):
            field["default"] = default or keys.get("options") or True
        has_blank = name in OPTIONS and len(keys["options"]) > len(OPTIONS[name])
        if may_be_required and not has_blank and self._maybe(0.2):
            field["required"] = True
        self.fields.append(field)

    def _when(self, chance):
        if not (self.fields and self._maybe(chance)):
            return {}
        alternatives = [
            {field["name"]: self._test(field) for field in self.random.choices(self.fields, k=size)}
            for size in self.random.choices([1, 1, 2], k=self.random.choice([1, 1, 2]))
        ]
        return {"when": alternatives}

    def _test(self, field):
        name = field["name"]
        if name in OPTIONS:
            wanted = self.random.sample(OPTIONS[name], self.random.choice([1, 2]))
        elif field.get("type") == "checkbox":
            wanted = self._maybe()
        else:
            may_be_named = name != "lines" and field.get("type") != "url"
            wanted = field.get("default", "") if self._maybe() and may_be_named else ""
        return {"not": wanted} if self._maybe(0.3) else wanted

    def _case(self, language):
        pick = self.random.choice
        if self._maybe(0.12):
            return {"error": "No {os} ({os.id}) with {extras} and {q}."}
        case = {}
        if self._maybe(0.3):
            case["language"] = language = pick(LANGUAGES)
        if self._maybe(0.3):
            case["blocks"] = [
                self._body(own)
                | self._when(0.4)
                | {"language": own, "title": pick(["{q}", "{os}"])}
                for own in self.random.sample(LANGUAGES, 2)
            ] + [self._body(language)] * pick([0, 1])
        else:
            case |= self._body(language)
        if self._maybe():
            notes = [{"text": pick(NOTES)} | self._when(0.6) for _ in range(3)]
            case["note"] = notes if self._maybe(0.3) else pick(NOTES)
        if self._maybe(0.4):
            labels = ["{q}", "For {os}"]
            case["links"] = [{"label": label, "url": pick(URLS)} for label in labels]
        return case

    def _body(self, language):
        values = ["{q}", "{n}", "{lines}", "{os:quoted}", "{tool.id:quoted}", "{flag:quoted}"]
        values += ["{extras:list}", "{extras.id:list}", "{lines:list}", "{extras:quoted}"]
        start, line, join = "", "é {}", "\n"
        if language in SHELLS:
            values += ["{tool}", "{extras}", "{flag}", "--name={q}", '"a-{q}"', "{os.spec}"]
            prompt = SHELLS[language] * self._maybe()
            start, line, join = f"{prompt}run 'é😀'", "{}", " "
            if self._maybe():
                line, join = (
                    prompt
                    + "go {}"
                    + self.random.choice(["", "\ndone", " |\n> cat"]) * bool(prompt),
                    "\n",
                )
        elif language in ("json", "yaml", "toml"):
            start, line, join = {
                "json": ('"é": 1', '"k{1}": {0}', ",\n"),
                "yaml": ("é: 1", "k{1}: {0}", "\n"),
                "toml": ("a = 1", "k{1} = {0}", "\n"),
            }[language]
        elif language == "python":
            values = ["{q:raw}", "{q}", "{os}", "{extras}", "{lines:raw}"]

        def text(value=None):
            return line.format(value or self.random.choice(values), self.random.randrange(10**6))

        def part(depth):
            kind = self.random.choice(["text", "text", "each", "first", "parts"][: 5 - 2 * depth])
            if kind == "each" and language not in ("json", "yaml", "toml", "python"):
                name, value = self.random.choice(EACH)
                return {"each": name, "text": text(value)} | self._when(0.2)
            if kind in ("first", "parts"):
                return {kind: [part(1), part(1)]} | self._when(0.3)
            return {"text": text()} | self._when(0.5)

        if self._maybe(0.25):
            return {"text": join.join(filter(None, [start, text()])) + "\n" * self._maybe()}
        return {"parts": [start] * bool(start) + [part(0), part(0), part(0)], "join": join}

    def _matrix(self):
        pick = self.random.choice
        rows = [
            {
                "os": pick([*OPTIONS["os"], "", ["mac", "win"]]),
                "tool": pick([*OPTIONS["tool"], ""]),
                "command": pick([f"get {number}", f"get {number}", ""]),
                "note": pick(["<b>Slow</b> <a href='https://example.org'>é</a>", "1. `a`"]),
                "downloads": pick(["", "", {"Zip": "https://example.org/a.zip"}]),
            }
            for number in range(self.random.randint(2, 8))
        ]
        # The build insists that each default is covered.
        system, tool = (field.get("default", "") for field in self.fields[:2])
        rows += [{"os": system, "command": "get it"}, {"tool": tool, "command": "get it"}]
        self.files[f"{self.name}.json"] = json.dumps(rows)
        keys = {"text": "{row.command}", "note": "{row.note}", "links": "{row.downloads}"}
        return {"matrix": f"{self.name}.json", "language": "sh", **keys}
