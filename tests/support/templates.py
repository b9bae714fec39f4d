"""Builds templates and runs them in Deno, and has real shells and parsers read the results."""

import json
import os
import shutil
import subprocess
import tomllib
from dataclasses import dataclass

import pytest
import yaml
from deno import find_deno_bin

from mkdocs_webmcp._internal.backends import Plan
from mkdocs_webmcp._internal.diagnostics import ERRORS, Diagnostic, Reporter
from mkdocs_webmcp._internal.model.form import Form
from mkdocs_webmcp._internal.source.docs import DocsFolder, Project
from mkdocs_webmcp._internal.source.yaml_tree import read_yaml
from mkdocs_webmcp._internal.templates import Template
from tests.support.sites import REPOSITORY

TEMPLATE_JS = REPOSITORY / "mkdocs_webmcp/_internal/runtime/core/backends/template.js"
PAGE_URL = "https://example.org/docs/install/"
_RUN = f"""
import {{ runTemplate }} from "{TEMPLATE_JS.as_uri()}";
const jobs = await new Response(Deno.stdin.readable).json();
const say = (key, words = {{}}) => [key, ...Object.values(words)].join(" ");
console.log(JSON.stringify(jobs.map(([settings, fields, calls]) => calls.map((values) => {{
  try {{
    return runTemplate(settings, values, {{ fields, say, baseUrl: "{PAGE_URL}" }});
  }} catch (error) {{
    if (!error.details?.fields) throw error;
    return {{ result: Object.fromEntries(error.details.fields) }};
  }}
}}))));
"""
PARSERS = {"json": json.loads, "yaml": yaml.safe_load, "toml": tomllib.loads}
SHELLS = ("bash", "dash", "zsh")


@dataclass
class Planned:
    form: Form
    plan: Plan
    found: list[Diagnostic]

    @property
    def codes(self):
        return [diagnostic.code for diagnostic in self.found]

    @property
    def is_refused(self):
        return bool(ERRORS.intersection(self.codes))


def planned(template, language="sh", fields=({"name": "q", "required": True},)):
    declaration = {"template": template, "fields": list(fields)}
    declaration |= {"language": language} if language else {}
    return planned_from(yaml.dump(declaration, Dumper=yaml.CSafeDumper, sort_keys=False))


def planned_from(text):
    """`text` is YAML with the keys `template`, `language` and `fields`."""
    report = Reporter()
    at = read_yaml(text, "index.md", report)
    keys = dict(at.value)
    form = Form(name="get_text", description="Get a text.", fields=keys.pop("fields"))
    docs = DocsFolder({}, Project(REPOSITORY, REPOSITORY / "docs", None))
    return Planned(form, Template(**keys).plan(form, docs, at, report), report.found)


def results_of(jobs):
    """For each pair of a template and its calls, the texts, or the faulty fields' messages."""
    return [[answer["result"] for answer in answers] for answers in answers_of(jobs)]


def answers_of(jobs):
    sent = [
        (each.plan.settings, [{"name": field.name} for field in each.form.fields], calls)
        for each, calls in jobs
    ]
    command = [find_deno_bin(), "eval", "--no-config", _RUN]
    ran = subprocess.run(command, input=json.dumps(sent).encode(), capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()
    return json.loads(ran.stdout)


def results(template, calls):
    assert not template.is_refused, template.found
    return results_of([(template, calls)])[0]


def shown_by(shell, scripts, folder, isolated=True, natively=False):
    """What each script passes to the command `show`. They run in `folder`, which is also `~`.

    One shell runs them all. If they are `isolated`, each gets a subshell, so that a syntax error
    ends only that one. PowerShell treats a function and a program differently: `natively` picks.
    """
    if not shutil.which(shell):
        assert not os.environ.get("REQUIRE_SHELLS"), f"{shell} is not installed."
        pytest.skip(f"{shell} is not installed.")
    if shell == "pwsh":
        prelude = 'function show { foreach ($a in $args) { [Console]::Write("$a`0") } }\n'
        if natively:
            program = folder / "show"
            program.write_text("#!/bin/sh\nfor a; do printf '%s\\0' \"$a\"; done\n")
            program.chmod(0o755)
            prelude = f"Set-Alias show '{program}'\n"
        wrapped = "try {{ iex '{}' }} catch {{}}; [Console]::Write([char]1)\n"
        quotes = str.maketrans({quote: quote * 2 for quote in "'‘’‚‛"})
        command = ["pwsh", "-NoProfile", "-NonInteractive", "-File"]
    else:
        prelude = "exec 3>&1 >/dev/null\nshow() { for a; do printf '%s\\0' \"$a\" >&3; done; }\n"
        wrapped = ("(eval '{}')" if isolated else "eval '{}'") + "; printf '\\1' >&3\n"
        quotes = str.maketrans({"'": "'\\''"})
        command = [shell]
    file = folder / "script.ps1"
    body = "".join(wrapped.format(script.translate(quotes)) for script in scripts)
    file.write_text(prelude + body, encoding="utf-8")
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}
    environment |= {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    ran = subprocess.run(
        [*command, file], cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True
    )
    shown = [each.split("\0")[:-1] for each in ran.stdout.decode().split("\1")[:-1]]
    assert len(shown) == len(scripts), ran.stderr.decode()[-2000:]
    return shown
