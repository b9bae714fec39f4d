import logging

import pytest

from mkdocs_webmcp._internal.markup.strings import LOCALES, PLACEHOLDER, bundled
from tests.support.sites import THEMES, form, page


@pytest.mark.parametrize("locale", [file.stem for file in LOCALES.iterdir()])
def test_each_language_has_every_text_with_its_placeholders(locale):
    def shape(texts):
        return {key: sorted(PLACEHOLDER.findall(text)) for key, text in texts.items()}

    assert shape(bundled(locale)) == shape(bundled("en"))


@pytest.mark.parametrize(
    ("theme", "button"),
    [
        ({**THEMES["mkdocs"], "locale": "de"}, "Absenden"),
        ({**THEMES["mkdocs"], "locale": "zh_CN"}, "提交"),
        ({**THEMES["readthedocs"], "locale": "fr"}, "Envoyer"),
        ({**THEMES["material"], "language": "zh-TW"}, "送出"),
        ({**THEMES["material"], "language": "zh-Hant"}, "送出"),
        ({**THEMES["material"], "language": "zh"}, "提交"),
        ({**THEMES["material"], "language": "es"}, "Enviar"),
        ({**THEMES["material"], "language": "pt-BR"}, "Enviar"),
        ({**THEMES["material"], "language": "ko"}, "제출"),
        ({**THEMES["material"], "language": "fi"}, "Submit"),
    ],
)
def test_the_texts_follow_the_theme(build, theme, button):
    assert f">{button}</button>" in build({"index.md": page(form())}, theme=theme).text()


def test_a_page_may_have_its_own_language_and_strings_override(build):
    files = {"index.md": page(form()), "ja.md": page(form()).replace("---", "---\nlang: ja", 1)}
    built = build(files, {"strings": {"cancel": "<No>", "submit": {"en": "Go"}}})
    assert ">Go</button>" in built.text()
    assert ">送信</button>" in built.text("ja/index.html")
    assert ">&lt;No&gt;</button>" in built.text("ja/index.html")


def test_a_language_with_no_texts_is_reported_once_as_advice(build):
    def in_language(language, name):
        return page(form(name)).replace("---", f"---\nlang: {language}", 1)

    files = {"index.md": page(form()), "b.md": in_language("he-IL", "send_b")}
    files |= {"c.md": in_language("de", "send_c"), "d.md": "---\nlang: fi\n---\nNo form."}
    theme = {**THEMES["material"], "language": "he"}
    built = build(files, theme=theme)
    assert (built.codes(logging.INFO), built.codes()) == (["untranslated"], [])
    assert "'he'" in built.messages(logging.INFO)[0]


def test_the_advice_lists_the_texts_that_are_still_missing(build):
    def advice(strings):
        theme = {**THEMES["material"], "language": "nl"}
        built = build({"index.md": page(form())}, {"strings": strings}, theme=theme)
        return " ".join(built.messages(logging.INFO))

    assert "'nl': cancel, choose_option, " in advice({"submit": "Ga", "cancel": {"fi": "Peru"}})
    complete = {key: {"nl": text} for key, text in bundled("en").items()}
    assert advice(complete) == ""
    del complete["copy"], complete["review"]
    assert "'nl': review, copy." in advice(complete)
