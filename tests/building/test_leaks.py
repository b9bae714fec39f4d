"""Data files, excluded pages and an earlier build's files stay out of the site."""

import gzip
import json
import logging
import re
import sys
from urllib.error import HTTPError
from urllib.request import urlopen

import mkdocs.utils
import pytest

from tests.support.serving import declaring, eventually, serving
from tests.support.sites import THEMES, build_project, form, page, write_files, write_project
from tests.support.zensical import Project, messages, page_list

TABLE = "name,pay\nAda,Cormorant\n"
LANGUAGES = [{"locale": "en", "name": "en", "default": True}, {"locale": "de", "name": "de"}]
TOOLS = {"site_tools": True}


def lookup(file, name="find_row", **keys):
    return form(name, lookup=file, columns=["name"], **keys)


def with_meta(text, meta):
    return text.replace("---\n", f"---\n{meta}\n", 1)


def tables(built):
    return sorted(file.relative_to(built.site).as_posix() for file in built.site.rglob("*.csv"))


def told_to_agents(built):
    indexed = (gzip.decompress(f.read_bytes()).decode() for f in built.site.rglob("*.pf_fragment"))
    return json.dumps(page_list(built)) + "".join(indexed)


@pytest.fixture(params=["mkdocs", "zensical"])
def either(request, tmp_path):
    """Gives the site and its warnings and errors."""

    def build(files, *arguments, fails=False, **config):
        project = Project(tmp_path, files).configure(*arguments, **config)
        if request.param == "mkdocs":
            built = project.mkdocs()
            assert built.failed == fails, built.messages()
            return built, built.messages(0)
        project.zensical()
        return project.built, messages(project.finish(status=int(fails)))

    return build


def test_a_data_file_is_published_only_if_a_public_page_links_to_it(either):
    linked = ["absolute.csv", "cell.csv", "d/é b.csv", "intro.csv", "rooted.csv", "target.csv"]
    unlinked = ["plain.csv", "named.csv", "d/intro.csv", "by-draft.csv"]
    forms = [lookup(name, f"find_{n}") for n, name in enumerate(linked + unlinked)]
    forms += [
        form("send_a", intro="[All](intro.csv)"),
        form("open_all", link="target.csv"),
        form("find_file", lookup="files.csv", columns=[{"name": "name", "link": "{file}"}]),
    ]
    body = (
        '`<a href="named.csv">` <!-- <a href="named.csv"> --> [a](https://example.com/named.csv)\n'
        '[b](https://example.org/docs/absolute.csv?raw) <a href="/docs/rooted.csv">c</a>'
    )
    files = {
        **dict.fromkeys([*linked, *unlinked, "drafts.csv", "shared.csv", "other.csv"], TABLE),
        "files.csv": "name,file\nAda,cell.csv",
        "index.md": page(*forms, body=body),
        "d/far.md": "[Data](<é b.csv>)",
        "new.md": page(lookup("drafts.csv"), body="[a](by-draft.csv) [b](drafts.csv)"),
        "../f.yml": json.dumps({"forms": [lookup("shared.csv", "find_shared")]}),
    }
    built, _ = either(
        files, {"shared_forms": "f.yml"}, draft_docs="new.md", site_url="https://example.org/docs/"
    )
    assert tables(built) == sorted([*linked, "other.csv"])


def reading(back_end, *lines):
    return declaring("find_row", *lines, back_end=back_end)


def kept_back(messages):
    return sorted(re.findall(r": '(.*)' is not published.*\[withheld-file]", "\n".join(messages)))


SOUND = reading("lookup: FILE")
BROKEN = {
    "typo": reading("lookup: FILE", "colums: [name]"),
    "typo in the back end": reading("lokup: FILE"),
    "typo in forms": SOUND.replace("forms:", "froms:"),
    "typo in our key": SOUND.replace("webmcp:", "webmpc:"),
    "another key": SOUND.replace("webmcp:", "tools:"),
    "no key": SOUND.replace("webmcp:\n  forms", "forms"),
    "no colon": reading("lookup FILE").replace("webmcp:", "webmcp"),
    "invalid": reading("lookup: FILE", "intro: Note: x"),
    "tab": SOUND.replace("  forms", "\tforms"),
    "closed early": reading("intro: |\n---\n      lookup: FILE"),
    "unindented code": reading("intro: |\n```sh\n      lookup: FILE"),
    "capitals": "Title\n" + SOUND.replace("webmcp:\n  forms", "WebMCP:\n  Forms"),
    "unclosed": SOUND.replace("\n---\n", "\n"),
    "unopened": SOUND.removeprefix("---\n"),
    "after a heading": f"# Title\n\nText\n\n{SOUND}",
    "second block": f"---\ntitle: A\n---\n{SOUND}",
    "under another key": "---\nextra:\n  webmcp:\n    forms:\n      - lookup: FILE\n---\n",
    "flow": '---\n{"title": "A", "webmcp": {"forms": [{"lookup": "FILE"\n---\n',
    "anchor": reading("lookup: *rows", "a: b: c").replace("webmcp", "rows: &rows FILE\nwebmcp"),
    "windows": reading("lookup: FILE", "a: b: c").replace("\n", "\r\n"),
    "utf-16": SOUND,
}


@pytest.mark.parametrize("key", ["draft_docs", "exclude_docs"])
def test_an_unbuilt_page_keeps_its_data_back_however_it_is_broken(either, key):
    files = {"index.md": "", "open.csv": TABLE}
    for number, (fault, text) in enumerate(BROKEN.items()):
        encoding = "utf-16" if fault == "utf-16" else "utf-8"
        files[f"new/{number}.md"] = text.replace("FILE", f"{number}.csv").encode(encoding)
        files[f"{number}.csv"] = TABLE
    built, said = either(files, strict=True, **{key: "/new/"})
    assert tables(built) == ["open.csv"]
    assert len(kept_back(said)) == len(said) == len(BROKEN)


def test_a_built_page_keeps_its_data_back_however_it_is_broken(build):
    texts = [text for fault, text in BROKEN.items() if fault != "utf-16"]
    files = {f"{n}.md": text.replace("FILE", f"{n}.csv") for n, text in enumerate(texts)}
    built = build({**files, **{f"{n}.csv": TABLE for n in range(len(texts))}, "open.csv": TABLE})
    assert (built.failed, tables(built)) == (True, ["open.csv"])


SPELLINGS = {
    "lookup: ./a.csv": "a.csv",
    "lookup: d\\b.csv": "d/b.csv",
    'lookup: "d\\\\c.csv"': "d/c.csv",
    "lookup: 'our d/pay (2030), all.csv'  # Private": "our d/pay (2030), all.csv",
    "lookup: our d/e.csv": "our d/e.csv",
    "lookup: 'Ada''s.csv'": "Ada's.csv",
    'lookup: "caf\\xE9 \\u65e5.csv"': "café 日.csv",
    "lookup: folded\n        name.csv": "folded name.csv",
    "lookup: f.json#/rows": "f.json",
    "lookup: beside.csv": "new/deep/beside.csv",
    "lookup: CASE.csv": "case.csv",
    "lookup: sheet.xlsx": "sheet.xlsx",
    'lookup: "{vars.of_site}"': "g.csv",
    'lookup: "d/rows-{vars.own}.csv"': "d/rows-7.csv",
    "template: [{matrix: docs/c#/h.json#/a}]": "c#/h.json",
    "fields: [{name: a, options_from: ../project/docs/i.yml}]": "i.yml",
    "vars: {v: {from: docs/VERSION, match: (.+)}}": "VERSION",
}


def test_a_file_is_found_however_it_is_named(either):
    public = ["d/a.csv", "b.csv", "old name.csv", "robots.txt", "LICENSE", "cover.png", "echo.js"]
    others = "intro: LICENSE, cover.png, echo.js and https://example.org/robots.txt"
    files = {f"new/deep/{n}.md": reading(line, others) for n, line in enumerate(SPELLINGS)}
    files |= dict.fromkeys([*SPELLINGS.values(), *public], TABLE)
    options = {"vars": {"of_site": "g.csv"}}
    built, said = either({"index.md": "", **files}, options, draft_docs="/new/**/*.md")
    assert built.files_holding("Cormorant") == sorted(public)
    assert kept_back(said) == sorted(SPELLINGS.values())


@pytest.mark.parametrize("drafts", ["a.md", ""])
def test_a_slip_in_a_files_name_keeps_back_the_file_that_is_meant(build, drafts):
    slips = {"staf.csv": "staff.csv", "data/wages.cvs": "data/wages.csv", "ranks": "ranks.csv"}
    forms = [lookup(slip, f"find_{number}") for number, slip in enumerate(slips)]
    files = dict.fromkeys([*slips.values(), "other.csv"], TABLE)
    assert tables(build({"a.md": page(*forms), **files}, draft_docs=drafts)) == ["other.csv"]


def test_a_page_with_no_block_of_ours_keeps_nothing_back(either):
    ordinary = [
        "---\ndownload: t.csv\nlookup: t.csv\nforms: [contact]\ntags:\n  - webmcp\n---\nt.csv",
        f"# How\n\n```yaml\n{reading('lookup: t.csv')}```\n",
        "# How\n\n    webmcp:\n      forms:\n        - lookup: t.csv\n",
        "WebMCP: a way to offer t.csv\n\n---\n\nforms: see t.csv",
    ]
    files = {f"{kind}/{n}.md": text for kind in ("new", "old") for n, text in enumerate(ordinary)}
    files["sound.md"] = page(form(intro="Ask for t.csv"))
    built, said = either({**files, "t.csv": TABLE}, draft_docs="/new/")
    assert (tables(built), said) == (["t.csv"], [])


@pytest.mark.parametrize(
    ("files", "options"),
    [
        ({"../f.yml": "forms:\n  - lookup: t.csv\n   a: ["}, {"shared_forms": "f.yml"}),
        ({"../f.yml": "froms:\n  - lookup: t.csv"}, {"shared_forms": "f.yml"}),
        ({"a/.meta.yml": "webmcp:\n  forms:\n    - lookup: t.csv", "a/b.md": ""}, {}),
        ({}, {"vars": {"v": {"from": "t.csv#/0/name"}}}),
    ],
)
def test_a_faulty_file_that_is_no_page_keeps_its_data_back(either, files, options):
    built, _ = either({"index.md": "", "t.csv": TABLE, **files}, options, fails=True)
    assert tables(built) == []


def test_the_shared_forms_are_kept_back(build, either):
    files = {
        "forms.yml": json.dumps({"forms": [form(template="Cormorant", pages=["a.md"])]}),
        "a.md": "---\npassword: Long and odd 7 passphrase!\n---\n",
    }
    options = {"shared_forms": "docs/forms.yml"}
    assert build(files, options, plugins=["encryptcontent"]).files_holding("Cormorant") == []
    built, said = either(files, options)
    assert (kept_back(said), (built.site / "forms.yml").exists()) == (["forms.yml"], False)


def test_each_file_that_is_kept_back_is_named_once(either):
    pinned = form(template="{vars.v}", vars={"v": {"from": "docs/versions.json#/latest"}})
    files = {"a.md": page(pinned), "b.md": page(pinned), "versions.json": '{"latest": "2"}'}
    [advice] = either(files, strict=True)[1]
    assert advice.startswith("a.md:8: 'versions.json' is not published")
    assert "'[Data](versions.json)'" in advice


def test_a_page_or_a_script_that_gives_a_variable_stays(either):
    names = ["news.md", "js/app.js", "install.sh", "VERSION"]
    variables = {f"v{n}": {"from": f"docs/{name}", "match": "v(.)"} for n, name in enumerate(names)}
    built, said = either(dict.fromkeys(names, "v1 Cormorant"), {"vars": variables})
    assert {"news/index.html", "js/app.js", "install.sh"} <= set(built.files_holding("Cormorant"))
    assert kept_back(said) == ["VERSION"]


@pytest.mark.parametrize("drafts", ["/none/", "/a.md"])
def test_a_file_is_kept_back_under_each_of_its_symbolic_links(either, tmp_path, drafts):
    write_files(
        tmp_path,
        dict.fromkeys(["docs/d/t.csv", "docs/e.csv", "data/far.csv", "docs/d/open.csv"], TABLE),
    )
    links = {"docs/alias": "d", "docs/copy.csv": "d/t.csv", "docs/shown.csv": "d/t.csv"}
    links |= {"short.csv": "docs/e.csv", "docs/out": "../data", "docs/near.csv": "../data/far.csv"}
    for link, target in links.items():
        (tmp_path / link).symlink_to(target)
    named = [
        {"name": "who", "options_from": "data/far.csv"},
        {"name": "a", "options_from": "short.csv"},
    ]
    files = {"a.md": page(lookup("alias/t.csv"), form(fields=named)), "b.md": "[T](shown.csv)"}
    assert tables(either(files, draft_docs=drafts)[0]) == [
        "alias/open.csv",
        "d/open.csv",
        "shown.csv",
    ]


@pytest.mark.parametrize("dirty", [False, True])
@pytest.mark.parametrize("event", ["page_markdown", "env", "post_page", "post_build"])
def test_an_aborted_build_leaves_no_data(build, dirty, event):
    built = build({"a.md": "", "b.md": "", "t.csv": TABLE})
    hook = f"""
        from mkdocs.exceptions import PluginError
        def on_{event}(*_, **__): raise PluginError("No")"""
    files = {"b.md": page(lookup("t.csv")), "../hook.py": hook}
    config = write_project(built.project, files, hooks=["hook.py"])
    aborted = build_project(config, built.site, dirty=dirty)
    assert (aborted.failed, tables(aborted)) == (True, [])


def test_a_build_that_is_aborted_in_a_later_language_leaves_no_data(build, monkeypatch):
    # mkdocs-static-i18n replaces this function, and does not put it back if a build fails.
    monkeypatch.setattr(mkdocs.utils, "clean_directory", mkdocs.utils.clean_directory)
    hook = """
        from mkdocs.exceptions import PluginError
        def on_page_markdown(text, page, **_):
            if page.file.src_uri == "index.de.md": raise PluginError("No")"""
    files = {"index.md": "", "index.de.md": page(lookup("t.csv")), "t.csv": TABLE, "../h.py": hook}
    built = build(files, plugins=[{"i18n": {"languages": LANGUAGES}}], hooks=["h.py"])
    assert (built.failed, tables(built)) == (True, [])


@pytest.mark.parametrize(
    ("structure", "names"),
    [
        ("suffix", ["index.md", "new.de.md", "index.fr.md", "a.en.csv", "a.de.csv", "b.csv"]),
        ("folder", ["en/index.md", "de/new.md", "fr/index.md", "en/a.csv", "de/a.csv", "b.csv"]),
    ],
)
def test_a_translation_that_is_not_built_keeps_its_data_back(build, structure, names):
    texts = ["", reading("lokup: a.csv"), reading("lookup: b.csv"), TABLE, TABLE, TABLE]
    languages = [*LANGUAGES, {"locale": "fr", "name": "fr", "build": False}]
    plugins = [{"i18n": {"languages": languages, "docs_structure": structure}}]
    built = build(dict(zip(names, texts, strict=True)), plugins=plugins, draft_docs="new*")
    assert (built.failed, tables(built)) == (False, [])
    assert kept_back(built.messages(logging.INFO)) == ["a.csv", "b.csv", "de/a.csv"]


def test_zensical_leaves_no_data_in_a_site_that_is_not_finished(tmp_path):
    forms = [lookup("t.csv"), lookup("linked.csv", "find_b")]
    files = {"a.md": page(*forms, body="[L](linked.csv)"), "t.csv": TABLE, "linked.csv": TABLE}
    project = Project(tmp_path, files).configure()
    project.zensical()
    assert tables(project.built) == []
    project.finish()
    assert tables(project.built) == ["linked.csv"]
    # The copy stands for one that Zensical made in a run that did not load the extension.
    for options, text, status in [({"site_tools": "maybe"}, "", 2), ({}, BROKEN["invalid"], 1)]:
        write_files(tmp_path, {"site/t.csv": TABLE, **({"docs/b.md": text} if text else {})})
        project.configure(options).finish(status=status)
        assert tables(project.built) == []


@pytest.mark.parametrize("command", ["mkdocs serve", "mkdocs serve --dirty", "zensical serve"])
def test_a_server_keeps_the_data_of_a_broken_page_back(tmp_path, command):
    def is_served(name):
        try:
            return bool(urlopen(url + name, timeout=30).read())
        except HTTPError:
            return False

    files = {"index.md": "Walrus", "a.md": "", "t.csv": TABLE, "u.csv": TABLE}
    Project(tmp_path, files).configure(exclude_docs="/old.md")
    flags = ["--livereload"] if "mkdocs" in command else []
    with serving(tmp_path, sys.executable, "-m", *command.split(), *flags) as url:
        eventually(url, lambda text: 'rel="webmcp"' in text and is_served("t.csv"))
        write_files(tmp_path, {"docs/a.md": reading("lokup: t.csv")})
        eventually(f"{url}a/", lambda text: "[unknown-key]" in text)
        assert (is_served("t.csv"), is_served("u.csv")) == (False, True)
        write_files(tmp_path, {"docs/old.md": reading("lookup: u.csv", "a: b: c")})
        eventually(url, lambda _: not is_served("u.csv"))
        write_files(tmp_path, {"docs/a.md": reading("lookup: t.csv") + "[T](t.csv)"})
        eventually(f"{url}t.csv", lambda text: text == TABLE)


def test_a_draft_data_file_and_one_that_a_script_names_are_errors(either):
    files = {
        "a.md": page(lookup("new/t.csv", "find_a")),
        "b.md": page(lookup("d/chart.csv", "find_b")),
        "new/c.md": page(lookup("new/t.csv", "find_c")),
        "js/chart.js": "fetch(`${base}/d/chart.csv`); fetch('/elsewhere/flowchart.csv')",
        **dict.fromkeys(["new/t.csv", "d/chart.csv"], TABLE),
    }
    built, said = either(files, draft_docs="new/", fails=True)
    draft, script = (text for text in said if "[missing-file]" in text)
    assert draft.startswith("a.md:6: 'new/t.csv' is a draft")
    assert script.startswith("b.md:6: Code in 'js/chart.js' names 'd/chart.csv'")
    assert tables(built) == []


def test_a_link_on_an_encrypted_page_publishes_nothing(build):
    secret = page(lookup("t.csv"), body="[All](t.csv)")
    files = {"a.md": with_meta(secret, "password: Long and odd 7 passphrase!"), "t.csv": TABLE}
    built = build(files, plugins=["encryptcontent"])
    assert (built.failed, built.files_holding("Cormorant")) == (False, [])


def test_languages_share_their_data_files(build):
    files = {
        "index.md": page(lookup("a.csv"), lookup("b.csv", "find_b")),
        "index.de.md": page(lookup("a.csv"), lookup("c.csv", "find_c"), body="[B](b.csv)"),
        **dict.fromkeys(["a.csv", "a.de.csv", "b.csv", "c.csv"], TABLE),
    }
    built = build(files, plugins=[{"i18n": {"languages": LANGUAGES}}])
    assert (built.failed, tables(built)) == (False, ["b.csv"])


def test_a_dirty_build_follows_the_links(build):
    built = build({"a.md": page(lookup("t.csv")), "b.md": "", "c.md": "", "t.csv": TABLE})
    for change, published in [({"b.md": "[T](t.csv)"}, 1), ({"c.md": "C"}, 1), ({"b.md": ""}, 0)]:
        write_files(built.project / "docs", change)
        dirty = build_project(built.project / "mkdocs.yml", built.site, dirty=True)
        assert tables(dirty) == ["t.csv"] * published


@pytest.mark.parametrize("config", [{"draft_docs": "b.md"}, {"exclude_docs": "t.csv"}, {}])
def test_a_dirty_build_takes_out_a_file_whose_link_is_no_longer_built(build, config):
    built = build({"a.md": page(lookup("t.csv")), "b.md": "[T](t.csv)", "t.csv": TABLE})
    if not config:
        (built.project / "docs/b.md").unlink()
    dirty = build_project(write_project(built.project, {}, **config), built.site, dirty=True)
    assert (dirty.failed, tables(dirty)) == (False, [])


def test_finish_follows_links_and_options_without_a_new_build(tmp_path):
    project = Project(tmp_path, {"index.md": "", "t.csv": TABLE, "../f.yml": ""})
    project.configure({"shared_forms": "f.yml"}).zensical()
    for intro, published in [("None", []), ("[T](t.csv)", ["t.csv"]), ("None", [])]:
        shared = {"forms": [lookup("t.csv", intro=intro, pages=["*"])]}
        write_files(tmp_path, {"f.yml": json.dumps(shared)})
        project.finish()
        assert tables(project.built) == published
    project.configure({"manifest": "tools.json"}).finish()
    assert project.built.files_holding('"tools":') == ["tools.json"]
    assert tables(project.built) == ["t.csv"]


@pytest.mark.parametrize(
    ("plugin", "places"),
    [
        ("encryptcontent", ["a.md:2", "b.md:2"]),
        ({"encryptcontent": {"global_password": "x"}}, ["a.md:2", "b.md:2", "index.md:1"]),
    ],
)
def test_zensical_does_not_encrypt(tmp_path, plugin, places):
    files = {
        "index.md": "# Home",
        "a.md": with_meta(page(lookup("t.csv"), body="Pangolin"), "password: Bilberry"),
        "b.md": "---\nlevel: staff\n---\nPangolin",
        "open.md": "---\npassword: ''\n---\nOpen",
        "t.csv": TABLE,
    }
    project = Project(tmp_path, files).configure(TOOLS, [plugin])
    project.zensical()
    assert project.built.files_holding("Bilberry") == []
    said = messages(project.finish(status=1))
    assert [text.split(": ")[0] for text in said if "[unencrypted-page]" in text] == places
    assert "Pangolin" not in told_to_agents(project.built)
    assert "find_row" not in project.built.tools


def test_a_folder_is_excluded_without_the_meta_plugin(either):
    files = {
        "team/.meta.yml": "webmcp: {exclude: true}",
        "team/open/.meta.yml": "webmcp: {exclude: false}",
        "other/.meta.yaml": "webmcp: {exclude: true}",
        "team/own.md": page(exclude=False),
        "team/deep/form.md": page(form()),
        **dict.fromkeys(["team/a.md", "team/open/a.md", "teams/a.md", "other/a.md"], "Text"),
    }
    built, said = either(files, TOOLS)
    listed = sorted(entry["url"] for entry in page_list(built)["pages"])
    assert (listed, said) == (["team/open/a/", "team/own/", "teams/a/"], [])
    assert "send_note" not in built.tools


def test_a_folder_stays_excluded_in_a_language_that_falls_back_on_it(build):
    files = {
        "en/index.md": "",
        "en/team/.meta.yml": "webmcp: {exclude: true}",
        "en/team/a.md": page(form()),
        "de/team/.meta.yml": "tags: [a]",
    }
    built = build(files, plugins=[{"i18n": {"languages": LANGUAGES, "docs_structure": "folder"}}])
    assert built.files_holding("send_note") == ["de/team/a/index.html", "team/a/index.html"]


def test_listings_do_not_give_an_excluded_page_away(either):
    secret = page(body="# Pangolin\n\nBilberry", exclude=True)
    files = {
        "index.md": "# Home\n\nAsk [the team](pangolin.md#top) first.\n\n- [Pangolin](pangolin.md)",
        "tags.md": "# Tags\n\n<!-- material/tags -->",
        "pangolin.md": with_meta(secret, "tags: [Common, Cormorant]"),
        "open.md": "---\ntags: [Common]\n---\n# Walrus",
        "blog/index.md": "# Blog",
        "blog/posts/a.md": with_meta(secret, "date: 2024-01-02\ntags: [Common]"),
    }
    built, _ = either(files, TOOLS, ["tags", "blog"])
    assert all("Pangolin" in built.text(f"{name}/index.html") for name in ("tags", "blog"))
    told = told_to_agents(built)
    assert [word for word in ("pangolin", "bilberry", "cormorant") if word in told.lower()] == []
    assert "Ask the team first." in told
    assert "[Walrus](" in told


@pytest.mark.parametrize("options", [{}, {"enabled": False}, {"manifest": "api/tools.json"}])
@pytest.mark.parametrize("plugins", [[], [{"i18n": {"languages": LANGUAGES}}]])
def test_a_dirty_build_removes_what_is_turned_off(build, tmp_path, monkeypatch, options, plugins):
    files = {"index.md": "Text", "a.md": page(form()), "assets/webmcp/mine.json": "{}"}
    built = build(files, TOOLS, plugins=plugins)
    config = write_project(built.project, {}, options, plugins)
    clean = build_project(config, tmp_path)
    # This is where mkdocs-static-i18n learns that the build is dirty.
    monkeypatch.setattr("sys.argv", ["mkdocs", "build", "--dirty"])
    dirty = build_project(config, built.site, dirty=True)
    for text in ("", "webmcp", "site-tools", "search_docs"):
        assert dirty.files_holding(text) == clean.files_holding(text)


def test_macros_in_a_declaration_are_reported(either, build):
    others = "${{ github.ref }} {{.Name}} {{json .}} {{who:raw}}"
    files = {
        "a.md": page(form(template="v{{ config.version }}")),
        "b.md": page(form("get_b", template=others, fields=[{"name": "who"}])),
        "../f.yml": json.dumps(
            {"forms": [form("send_c", intro="{{tag | upper}}", pages=["b.md"])]}
        ),
    }
    _, said = either(files, {"shared_forms": "f.yml"}, ["macros"])
    shared, own = (text for text in said if "[unexpanded-macro]" in text)
    assert (shared.startswith("../f.yml:1: "), "'{vars.tag}'" in shared) == (True, True)
    assert (own.startswith("a.md:6: "), "'{vars.version}'" in own) == (True, True)
    assert "unexpanded-macro" not in build(files, theme=THEMES["mkdocs"]).codes()
