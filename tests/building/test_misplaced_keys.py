"""A key at the wrong indentation is named, with its line, and never ignored."""

import re
from textwrap import indent

import pytest
import yaml

FORM = """\
---
webmcp:
  forms:
    - name: send_note
      description: Send a note.
      action: /send
"""
FIELD = FORM + "      fields:\n        - name: text\n"
INVALID = "This is not valid YAML"


def only_message(build, source):
    built = build({"index.md": f"{source}\n---\n".encode()})
    assert built.failed
    (message,) = built.messages()
    return message


@pytest.mark.parametrize(
    ("source", "line", "key"),
    [
        (FORM + "fields:\n  - name: text", 7, "fields"),
        (FORM + "      fields:\nfields:\n        - {name: text, label: Text}", 8, "fields"),
        (FIELD + "examples:\n  - input: {text: a}", 9, "examples"),
        (FIELD + "autosubmit: true", 9, "autosubmit"),
        (FORM.replace("---\n", "---\nfields: [{name: text}]\n"), 2, "fields"),
        ("---\nwebmcp:\nexclude: true", 3, "exclude"),
        ("---\nwebmcp:\n  inspector: true\nforms:\n  - {name: a, description: b}", 4, "forms"),
    ],
)
def test_beside_the_block(build, source, line, key):
    wanted = f"index.md:{line}: '{key}' stands beside 'webmcp', not under it. [misplaced-key]"
    assert only_message(build, source).startswith(wanted)


@pytest.mark.parametrize(
    ("line", "owner"),
    [
        ("      help: Words.", "a field"),
        ("  help: Words.", "a field"),
        ("  button: Go", "a form"),
        ("          button: Go", "a form"),
        ("      expect: Words.", "an example"),
        ("      exclude: true", "'webmcp'"),
    ],
)
def test_under_the_wrong_holder(build, line, owner):
    message = only_message(build, FIELD + line)
    assert message.startswith(f"index.md:9: '{line.split(':')[0].strip()}' belongs to {owner},")
    assert "[misplaced-key]" in message


@pytest.mark.parametrize("spaces", [1, 4, 5, 7, 8, 9])
def test_between_two_levels(build, spaces):
    message = only_message(build, FIELD + " " * spaces + "help: Words.")
    assert message.startswith(f"index.md:9: {INVALID}")


def test_a_page_may_have_its_own_keys_of_the_same_names(build):
    source = f"{FIELD}fields: [{{name: biology}}]\nexamples: [{{title: One}}]\n---\n"
    assert not build({"index.md": source.encode()}, strict=True).failed


@pytest.mark.parametrize("name", ["webmpc", "wbemcp", "webmc", "WebMCP"])
def test_a_misspelt_block(build, name):
    assert "Did you mean 'webmcp'?" in only_message(build, FORM.replace("webmcp", name))


@pytest.mark.parametrize("line", ["webmap: {zoom: 3}", "web:\n  exclude: true", "webp: ["])
def test_keys_that_only_look_like_ours(build, line):
    assert build({"index.md": f"---\n{line}\n---\n"}).messages() == []


COMMAND = FORM.replace("action: /send", "template: pip install {text:raw}") + FIELD.removeprefix(
    FORM
)


@pytest.mark.parametrize(
    "line",
    [
        "language: sh", "language: powershell", "required: true", "type: password", "button: Go",
        "options: [a, b]", "exclude: true", 'template: "pip install {text}"', "template:\n- a",
    ],
)  # fmt: skip
def test_the_last_key_at_column_0(build, line):
    wanted = f"index.md:9: '{line.split(':')[0]}' stands beside 'webmcp'"
    assert only_message(build, COMMAND + line).startswith(wanted)


def test_the_pages_own_keys_may_follow(build):
    own = (
        "title: A\ntemplate: main.html\ndescription: B\nlanguage: pt-BR\ntype: guide\n"
        "search:\n  exclude: true\nlinks: [index.md]\nlayout: post\ntags: [a]"
    )
    assert not build({"index.md": f"---\n{COMMAND[4:]}{own}\n---\n".encode()}, strict=True).failed


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (FORM + "        button: Go", 7, INVALID),
        (FORM + "       fields:\n        - name: a", 7, INVALID),
        (FIELD + '          label: "A"\n            help: B', 10, INVALID),
        (FIELD + "       - name: other", 9, INVALID),
        (FORM + "method: post\n      button: Go", 7, "'method' stands beside"),
        (
            FIELD + "          help: |\n            Words.\n            required: true",
            11,
            "'required' is",
        ),
        (
            FIELD + "          options:\n            a: A\n            required: true",
            11,
            "'required' is",
        ),
        (
            FIELD + "          options:\n          - a\n            - b",
            11,
            "'- b' is read as a part",
        ),
        (
            FORM.replace("action: /send", "template: |\n        ls\n        language: sh"),
            8,
            "'language' is",
        ),
        (
            "\n".join(map(str.strip, (FIELD + "label: A\n- name: b").split("\n"))),
            3,
            "'forms' stands",
        ),
    ],
)
def test_the_key_and_the_first_wrong_line(build, source, line, words):
    assert only_message(build, source).startswith(f"index.md:{line}: {words}")


FORMS = """\
forms:
  - name: get_command
    title: Install
    description: >-
      Get the command.
    fields:
      - name: os
        type: radio
        description: The system.
        options:
          - value: linux
            label: Linux
          - mac
        required: true
      - name: extra
        when:
          os: mac
        help: Words.
    examples:
      - input:
          os: mac
        expect: brew
    language: sh
    live: true
    template:
      - when: {os: linux}
        text: apt install a
        note: Needs root.
      - parts:
          - brew install a
          - when: extra
            text: "{extra}"
        join: " "
        links:
          - label: Brew
            url: https://example.org/
  - name: start_report
    link: https://example.org/new
    query:
      body: "{text}"
    fields:
      - name: text
        label: Text
    description: Start a report.
"""
# These lines name a field or a parameter, or start with a dash.
NOT_OUR_KEYS = re.compile(r" *(- |os:|body:|url:|forms:|[A-Z])")


def unindented(text):
    """The text with each of our keys at column 0 in turn, with the key and its line."""
    lines = text.splitlines(keepends=True)
    for index, line in enumerate(lines):
        if not NOT_OUR_KEYS.match(line):
            moved = [*lines[:index], line.lstrip(), *lines[index + 1 :]]
            yield "".join(moved), line.split(":")[0].strip(), index + 1


def assert_blames(messages, wanted):
    assert [message.split("' ")[0] for message in messages] == wanted
    assert all("[misplaced-key]" in message for message in messages)


LAYOUTS = {
    "as in the manual": FORMS,
    "as a program writes it": yaml.safe_dump(yaml.safe_load(FORMS), sort_keys=False, width=200),
    "one form": FORMS.partition("  - name: start_report")[0],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_key_at_column_0_of_front_matter(build, layout):
    block = indent(LAYOUTS[layout], "  ")
    pages, wanted = {"whole.md": f"---\nwebmcp:\n{block}---\n"}, []
    for moved, key, line in unindented(block):
        pages[f"{line:02}.md"] = f"---\nwebmcp:\n{moved}---\n"
        wanted.append(f"{line:02}.md:{line + 2}: '{key}")
    assert len(wanted) > 15
    assert_blames(build(pages).messages(), wanted)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_key_at_column_0_of_the_shared_file(build, layout):
    for moved, key, line in unindented(LAYOUTS[layout]):
        built = build({"index.md": "", "../forms.yml": moved}, {"shared_forms": "forms.yml"})
        assert_blames(built.messages(), [f"../forms.yml:{line}: '{key}"])


def test_a_key_that_any_part_of_the_last_form_could_take(build):
    cases = FORM.replace("action: /send", "language: sh\n      template: [{text: dir}]")
    message = only_message(build, cases + "language: powershell")
    assert message.startswith("index.md:8: 'language' stands beside")
    message = only_message(build, FIELD + "          label: Text\nlabel: Other")
    assert message.startswith("index.md:10: 'label' stands beside")


def test_a_key_of_a_part_that_the_form_lacks_is_the_pages_own(build):
    source = f"{FIELD}name: Ada\nsource: a.py\ntext: Words\nlanguage: python\n---\n"
    assert build({"index.md": source}, strict=True).messages() == []


def test_a_blog_posts_links_may_follow_a_case(build):
    source = FORM.replace("action: /send", "template: [{text: Hello}]")
    assert not build({"index.md": f"{source}links:\n  - index.md\n---\n"}, strict=True).failed


def test_an_empty_key_does_not_swallow_the_rest_of_the_form(build):
    message = only_message(build, FORM + "fields:\n      button: Go")
    assert message.startswith("index.md:7: 'fields' stands beside")


def test_a_second_mistake_does_not_hide_the_key(build):
    message = only_message(build, FORM + "fields:\n        - {name: text, lable: Text}")
    assert message.startswith("index.md:7: 'fields' stands beside")


@pytest.mark.parametrize(
    "own",
    [
        "search:\n  boost: 2\n   exclude: true",
        "title: A\n  description: B",
        "description: A long text\n             that holds: a colon",
        "layout: post\ntags:\n  - a\n - b",
        "layout: post\ntitle: A: b",
    ],
)
def test_a_mistake_in_the_pages_own_keys_has_the_parsers_line(build, own):
    last_line = (FIELD + own).count("\n") + 1
    assert only_message(build, FIELD + own).startswith(f"index.md:{last_line}: {INVALID}")
