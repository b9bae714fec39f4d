"""A built site's `template` forms, answered by Python and by the runtime."""

import json
import logging
import subprocess
from urllib.parse import urljoin

from deno import find_deno_bin

from mkdocs_webmcp._internal.templates.answers import Answerer
from tests.support.sites import REPOSITORY

SITE_URL = "https://example.org/docs/"


def stored_forms(built):
    """By name, each as the runtime's `callTool` takes it."""
    assert not built.failed, "\n".join(built.messages(logging.ERROR))
    file = json.loads(built.text(built.manifest["headless"]["forms"]))
    return {
        each["name"]: {
            "run": each["run"],
            "strings": file["strings"][each["strings"]],
            "pageUrl": urljoin(SITE_URL, each["pages"][0]),
        }
        for each in file["forms"]
    }


def answerer(form):
    return Answerer(form["run"], form["strings"], form["pageUrl"])


def runtime_outcomes(jobs):
    """For each input of each pair of a form and its inputs: the answer, and what is shown."""
    sent = json.dumps([{"form": form, "inputs": inputs} for form, inputs in jobs])
    command = [find_deno_bin(), "run", "--no-config", REPOSITORY / "tests/core/outcomes.js"]
    ran = subprocess.run(command, input=sent.encode(), capture_output=True)
    assert ran.returncode == 0, ran.stderr.decode()
    return json.loads(ran.stdout)
