"""Notes, links, blocks, `first` and the options' data, as an agent gets them."""

import html

import markdown
import pytest

from tests.support.templates import answers_of, planned, results

Q = [{"name": "q"}]
OS = {"name": "os", "type": "radio", "options": ["linux", "windows"], "default": "linux"}
GPU = {
    "name": "gpu",
    "type": "radio",
    "default": "cpu",
    "options": [
        {"value": "cpu", "vars": {"suffix": "", "home": "https://a.org/c", "private": "unused"}},
        {"value": "cu", "vars": {"suffix": "-cu", "home": "https://a.org/g", "Index URL": "i/cu"}},
    ],
}


def answers(template, calls, fields=Q, language="sh"):
    plan = planned(template, language, fields)
    assert not plan.is_refused, plan.found
    return answers_of([(plan, calls)])[0]


def test_notes_become_markdown():
    notes = {
        "<b>Note: </b>needs 550.<br />": "**Note:** needs 550.",
        "**a** _b_ `c` <I>d</I>": "**a** *b* `c` *d*",
        "a<br>1. b": "a  \n1\\. b",
        "<code>__init__ &lt;T&gt;</code> my_name": "`__init__ <T>` my_name",
        "<a href='../a_b_/?x=1&copy=2' onclick='f()'>up</a>": (
            "[up](https://example.org/docs/a_b_/?x=1&copy=2)"
        ),
        "<a href='java&#115;cript:f()'>a</a> [b](javascript:f)": "a b",
        "<img src=x> <bdi>3 < 4</bdi>": "&lt;img src=x> &lt;bdi>3 < 4&lt;/bdi>",
        "</i><b>open <b>twice": "**open twice**",
        "it&#39;s v1_2_3 [v1.2](https://a.org/1.2)": "it's v1_2_3 [v1.2](https://a.org/1.2)",
        "<br>": None,
        "<b>{q}</b>": None,
    }
    jobs = [(planned({"text": "x", "note": note}, fields=Q), [{}]) for note in notes]
    assert [answer.get("note") for [answer] in answers_of(jobs)] == list(notes.values())


def test_a_value_in_a_note_stays_text_for_whoever_renders_the_markdown():
    texts = ["*a* _b_ __c__", "[a](b)", "<b>a</b>", "`a`", "&amp; \\*", "# a", "1. a", "- a", "> a"]
    calls = [{"q": text} for text in texts]
    for note, wrapped in {"{q}": "{}", "`{q}`": "<code>{}</code>"}.items():
        found = [
            markdown.markdown(it["note"]) for it in answers({"text": "x", "note": note}, calls)
        ]
        assert found == [f"<p>{wrapped.format(html.escape(text))}</p>" for text in texts]


def test_links_are_absolute_with_encoded_values_and_left_out_without_one():
    links = {"Find {q}": "https://a.org/{q}?q={q}", "Top": "#top", "Gone": None}
    top = {"label": "Top", "url": "https://example.org/docs/install/#top"}
    found = {"label": "Find a/b &#", "url": "https://a.org/a%2Fb%20%26%23?q=a%2Fb%20%26%23"}
    assert answers({"links": links}, [{"q": "a/b &#"}, {}]) == [
        {"status": "success", "result": "", "links": [found, top]},
        {"status": "success", "result": "", "links": [top]},
    ]


def test_each_spelling_of_links():
    url = "https://a.org/a.zip"
    spellings = [url, [url], [{"url": url}], [{"label": "A", "url": url}], {"A": url}]
    found = answers_of([(planned({"links": each}), [{}]) for each in spellings])
    assert [answer["links"] for [answer] in found] == [
        [{"label": label, "url": url}] for label in (url, url, url, "A", "A")
    ]


def test_a_raw_value_cannot_make_a_link_that_runs_a_script():
    calls = [{"q": "javascript:f()"}, {"q": "https://a.org/"}]
    assert ["links" in each for each in answers({"links": "{q:raw}"}, calls)] == [False, True]


def test_a_cases_language_quotes_and_is_named_in_every_success():
    template = [{"when": {"os": "windows"}, "language": "powershell", "text": "x {q}"}, "x {q}"]
    calls = [{"os": os, "q": "it's"} for os in ("windows", "linux")]
    assert answers(template, calls, [OS, *Q]) == [
        {"status": "success", "result": "x 'it''s'", "language": "powershell"},
        {"status": "success", "result": "x 'it'\\''s'", "language": "sh"},
    ]


def test_blocks_make_every_result_a_list():
    blocks = [
        {"title": "For {os}", "text": "$ x {q}\noutput"},
        {"when": "q", "language": "json", "parts": ["[", "{q}", "]"], "join": ""},
    ]
    template = [{"when": {"os": "linux"}, "blocks": blocks}, "y"]
    calls = [{"os": "linux", "q": "a b"}, {"os": "linux"}, {"os": "windows"}]
    first = {"title": "For linux", "language": "sh"}
    assert [each["result"] for each in answers(template, calls, [OS, *Q])] == [
        [{**first, "text": "x 'a b'"}, {"language": "json", "text": '["a b"]'}],
        [{**first, "text": "x ''"}],
        [{"language": "sh", "text": "y"}],
    ]


def test_first_gives_one_part_and_is_checked_as_that():
    fields = [OS, {"name": "q", "type": "textarea"}]
    first = [{"each": "q", "text": "{q}"}, {"when": {"os": "linux"}, "text": "ssh"}, "none"]
    plan = planned({"parts": ["x", {"first": first}], "join": " "}, fields=fields)
    calls = [{"q": "a\nb c", "os": "linux"}, {"os": "linux"}, {}]
    assert results(plan, calls) == ["x a 'b c'", "x ssh", "x none"]


def test_an_options_data_is_filled_in_and_only_what_is_used_is_published():
    plan = planned({"text": "pip install x{gpu.suffix:raw}", "links": "{gpu.home}/a"}, fields=[GPU])
    found = answers_of([(plan, [{"gpu": "cpu"}, {"gpu": "cu"}])])[0]
    assert [(each["result"], each["links"][0]["url"]) for each in found] == [
        ("pip install x", "https://a.org/c/a"),
        ("pip install x-cu", "https://a.org/g/a"),
    ]
    assert "unused" not in str(plan.plan.settings)


def test_a_flag_is_never_left_without_the_value_that_an_option_lacks():
    text = "x --index {gpu.index_url} y"
    assert planned(text, fields=[GPU]).codes == ["misread-text"]
    calls = [{"gpu": "cu"}, {"gpu": "cpu"}]
    for cases in (
        [{"when": {"gpu": "cu"}, "text": text}, "x"],
        [{"when": {"gpu": {"not": "cpu"}}, "text": text}, "x"],
        [{"when": {"gpu": "cpu"}, "text": "x"}, text],
    ):
        assert results(planned(cases, fields=[GPU]), calls) == ["x --index i/cu y", "x"]


def test_data_in_lists_and_in_each():
    options = [{"value": "a", "vars": {"p": ["a 1", "a2"]}}, {"value": "b", "vars": {"p": "b1"}}]
    fields = [{"name": "f", "type": "checkboxes", "options": options}]
    parts = ["all: {f.p:list}", {"each": "f", "text": "{f}: {f.p:list}"}]
    assert results(planned({"parts": parts}, "yaml", fields), [{"f": ["a", "b"]}]) == [
        'all: ["a 1", "a2", "b1"]\na: ["a 1", "a2"]\nb: ["b1"]'
    ]


def test_a_field_with_the_whole_name_wins():
    plan = planned("x {gpu} {gpu.suffix}", fields=[GPU, {"name": "gpu.suffix"}])
    assert results(plan, [{"gpu": "cu", "gpu.suffix": "own"}]) == ["x cu own"]


RISKY = {"name": "f", "type": "radio", "options": [{"value": "a", "vars": {"p": "pkg>=2"}}]}


@pytest.mark.parametrize(
    ("template", "code", "words"),
    [
        ("x {gpu.sufix}", "unknown-key", "Did you mean 'suffix'?"),
        ("x {f.p}", "misread-text", "'{f.p:quoted}'"),
        ("x {page.url}", "invalid-value", "hidden field"),
        ({"links": "javascript:f()"}, "invalid-value", "cannot be a link"),
        ({"links": "{q}/a"}, "invalid-value", "not always a URL"),
        ({"links": "{gpu}.md"}, "invalid-value", "not always a URL"),
        ({"links": "gpu/{gpu}.md"}, "invalid-value", "a case for each page"),
        ({"links": {"a": ["b"]}}, "invalid-value", "must be text"),
        ({"links": [{"label": "a", "link": "b"}]}, "unknown-key", "'link'"),
        ({"note": "Alone."}, "missing-key", "'text'"),
        ({"text": "a", "blocks": ["b"]}, "misplaced-key", "both 'text' and 'blocks'"),
        ({"error": "a", "note": "b"}, "misplaced-key", "both 'error' and 'note'"),
        ({"blocks": [{"text": "a", "note": "b"}]}, "misplaced-key", "belongs to a case"),
        (
            {"blocks": [{"language": "json", "text": '"{gpu:quoted}"'}]},
            "unsafe-placeholder",
            "json",
        ),
    ],
)
def test_mistakes_are_named(template, code, words):
    found = planned(template, fields=[GPU, RISKY, *Q]).found
    assert any(each.code == code and words in str(each) for each in found), found


@pytest.mark.parametrize(
    ("template", "language", "is_raw"),
    [
        ({"language": "sh", "text": "x {q}"}, None, False),
        ({"blocks": [{"language": "sh", "text": "x {q}"}]}, None, False),
        ({"blocks": [{"language": "sh", "text": "x"}, "x {q:raw}"]}, None, True),
        ({"text": "x", "note": "{q}", "links": "https://a.org/{q}"}, None, False),
        ({"links": "https://{q}/a"}, "sh", True),
        ({"links": "https://a.org/{q:raw}"}, "sh", True),
    ],
)
def test_a_shared_link_fills_only_what_is_protected(template, language, is_raw):
    assert ("q" in planned(template, language, Q).plan.raw_fields) == is_raw
