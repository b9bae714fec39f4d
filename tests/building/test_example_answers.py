"""The build answers a template's examples, and never finds fault with one that can hold."""

import pytest
import yaml

from tests.support.sites import form, page

SITE = "https://example.org/docs/"
OS = {"name": "os", "options": ["linux", "mac"], "default": "linux"}
PAGE_URL = {"name": "page", "type": "hidden", "default": "{page.url}"}
CASES = [
    {"when": {"os": "linux"}, "text": 'say "hi"', "links": [{"label": "Guide", "url": "guide.md"}]},
    {"error": "No build for {os}."},
]
LANGUAGES = [
    {"locale": "en", "name": "English", "default": True},
    {"locale": "de", "name": "Deutsch"},
]
I18N = [{"i18n": {"languages": LANGUAGES}}]


def picker(expect, os="linux", **keys):
    examples = [{"input": {"os": os}, "expect": expect}]
    return form(template=CASES, language="text", fields=[OS], examples=examples, **keys)


def citation(expect, field=PAGE_URL, **keys):
    examples = [{"expect": expect}]
    return form(template="See {page}", language="text", fields=[field], examples=examples, **keys)


@pytest.fixture
def errors(build):
    def errors(declared, **config):
        files, options = {"index.md": "", "a.md": "", "guide.md": ""}, {}
        if "pages" in declared:
            files["../forms.yml"] = yaml.safe_dump({"forms": [declared]})
            options["shared_forms"] = "forms.yml"
        else:
            files["a.md"] = page(declared)
        built = build(files, options, **{"site_url": SITE, **config})
        assert built.failed == bool(built.messages())
        return built.messages()

    return errors


def test_the_error_has_the_examples_line_and_the_answer(build):
    source = """\
        ---
        webmcp:
          forms:
            - name: get_command
              description: Get the command.
              template: pip install {extra}
              language: sh
              sheet: false
              fields: [{name: extra, required: true}]
              examples:
                - {input: {extra: a b}, expect: "'a b'"}
                - input: {extra: c}
                  expect: pip install d
        ---
    """
    assert build({"index.md": source}).messages() == [
        "index.md:12: The example does not answer with 'pip install d'. [bad-example]\n"
        '  The answer is {"status": "success", "result": "pip install c"}'
    ]


@pytest.mark.parametrize("keys", [{}, {"pages": "*.md"}], ids=["own", "shared"])
@pytest.mark.parametrize("plugins", [[], I18N], ids=["one language", "two"])
class TestOnEachPageAndInEachLanguage:
    @pytest.mark.parametrize("expect", ["brew", "docs/elsewhere/"])
    def test_a_wrong_example_is_reported_once(self, errors, keys, plugins, expect):
        [message] = errors(picker(expect, **keys), plugins=plugins)
        assert f"does not answer with '{expect}'. [bad-example]" in message

    def test_a_call_may_fail_only_as_expected(self, errors, keys, plugins):
        [message] = errors(picker("", os="mac", **keys), plugins=plugins)
        assert "The example failed." in message
        assert "No build for mac." in message
        assert errors(picker("No build", os="mac", **keys), plugins=plugins) == []

    @pytest.mark.parametrize("expect", [f"{SITE}guide/", "http://127.0.0.1", "/guide/"])
    def test_a_link_is_absolute(self, errors, keys, plugins, expect):
        assert errors(picker(expect, **keys), plugins=plugins) == []

    def test_the_address_of_one_of_its_pages_may_be_expected(self, errors, keys, plugins):
        assert errors(citation(f"See {SITE}a/", **keys), plugins=plugins) == []


@pytest.mark.parametrize("expect", ['"hi"', r"\"hi\"", '"status": "success"', '"label":"Guide"'])
def test_the_text_may_be_in_the_json_or_in_a_string(errors, expect):
    assert errors(picker(expect), site_url=None) == []


def test_a_pages_own_form_is_answered_with_its_address(errors):
    [message] = errors(citation(f"{SITE}b/"))
    assert f"See {SITE}a/" in message


@pytest.mark.parametrize("field", [{"type": "hidden"}, {"type": "password", "default": "hunter2"}])
def test_a_value_that_only_the_browser_knows_is_left_to_verify(build, field):
    built = build({"index.md": page(citation("See ••••••", {"name": "page", **field}))})
    assert "bad-example" not in built.codes()
