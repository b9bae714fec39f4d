"""A GitHub issue form with every kind of element, and a page that uses it."""

from tests.support.sites import form, page

REPO = "https://github.com/OWNER/REPOSITORY"
PATH = ".github/ISSUE_TEMPLATE/bug.yml"
FILE = f"../{PATH}"
PAGE = page(form("start_bug_report", github_issue=PATH))
BUG = """\
name: Bug report
description: Something does not work.
title: "[Bug]: "
labels: [bug]
body:
  - {type: markdown, attributes: {value: Thank you.}}
  - type: input
    id: version
    attributes:
      label: Version
      description: See [the list](../blob/main/VERSIONS.md).
  - type: textarea
    id: what-happened
    attributes: {label: "What happened?", render: shell}
    validations: {required: true}
  - {type: dropdown, id: os, attributes: {label: System, options: [Linux, macOS]}}
  - {type: textarea, attributes: {label: Logs}}
  - {type: input, id: labels, attributes: {label: Area}}
  - {type: checkboxes, attributes: {options: [{label: I agree}]}}
  - {type: upload, id: pictures, attributes: {label: Screenshots}}
"""


def with_element(element):
    return f"name: Bug report\nbody:\n  - {element}\n"
