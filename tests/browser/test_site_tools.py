import pytest
from playwright.sync_api import expect

from tests.support.agent import until
from tests.support.sites import THEMES, form, page

GUIDE = """\
# The guide

Start with [the reference](../reference.md#limits) and ![a chart](chart.png).

## Time-outs

A request gives up after five seconds, unless you <b>raise</b> the time-out.

### Per request

=== "Python"

    ```python title="app.py" linenums="1"
    if a < b:
        get(timeout=9)
    ```

=== "Shell"

    Use the flag.

## Proxies

!!! warning "Careful"

    | Scheme | Port |
    |---|---|
    | socks | 1080 |
"""
FILES = {
    "index.md": "# Home\n\nWelcome.",
    "guide/index.md": GUIDE,
    "guide/über uns.md": "# About\n\n" + "".join(f"Paragraph {n} 🎉.\n\n" for n in range(1500)),
    "reference.md": "# Reference\n\n## Limits\n\nA request has at most nine headers.",
    "flights.md": page(
        form("search_flights", description="Find a flight.", template="LV010", autosubmit=True),
        form("report_bug", description="Report a defect.", template="x"),
    ),
    "ask.md": page(form("ask", search=True, fields=[{"name": "q", "type": "search"}])),
    "excluded.md": page(form("secret_tool"), exclude=True, body="Aardvark"),
    "unsearched.md": "---\nsearch: {exclude: true}\n---\nBilberry",
    "draft.md": "Cormorant",
    **{f"many/p{n:02}.md": "" for n in range(55)},
}
EXTENSIONS = [
    "admonition",
    {"pymdownx.highlight": {"pygments_lang_class": True}},
    "pymdownx.superfences",
    {"pymdownx.tabbed": {"alternate_style": True}},
    {"toc": {"permalink": True}},
]
NAV = ["reference.md", {"Learn": ["guide/index.md", {"More": ["guide/über uns.md"]}]}, "index.md"]


@pytest.fixture(scope="module")
def site(build):
    options = {"site_tools": True}
    built = build(FILES, options, markdown_extensions=EXTENSIONS, nav=NAV, draft_docs="draft.md")
    assert not built.failed, built.messages()
    return built


@pytest.fixture
def ask(site, tab, agent):
    tab.goto(site.url)
    return lambda name, **input: agent.call(input, name)


def test_the_journey_from_the_home_page_to_an_answer(site, tab, ask):
    [found] = ask("find_tools", query="which flights go to Oslo")["result"]
    assert (found["name"], found["url"]) == ("search_flights", f"{site.url}flights/")
    assert ask("open_page", url=found["url"]) == {"status": "success", "result": found["url"]}
    tab.wait_for_url(found["url"])
    assert ask(found["name"])["result"] == "LV010"


def test_tools_are_found_by_other_forms_of_their_words(show, agent):
    descriptions = {
        "start_bug_report": "Say on which operating system it fails.",
        "getInstallCommand": "Get a command.",
        "rate_page": "Say whether it helped.",
        "make_config": "生成toml配置文件",
    }
    forms = [form(name, description=text) for name, text in descriptions.items()]
    show(page(*forms), options={"site_tools": True})
    for query, name in {
        "bugs": "start_bug_report",
        "start_bug_report": "start_bug_report",
        "installation": "getInstallCommand",
        "submit a rating": "rate_page",
        "configuration": "make_config",
        "配置": "make_config",
        "TOML": "make_config",
    }.items():
        found = agent.call({"query": query}, "find_tools")["result"]
        assert [tool["name"] for tool in found] == [name], query


def test_they_register_as_the_manifest_says(site, tab, agent):
    tab.goto(site.url)
    until(tab, lambda: len(agent.tools()) == 5)
    for name, tool in agent.tools().items():
        assert tool["inputSchema"] == site.tools[name]["inputSchema"]
        assert tool["annotations"]["readOnlyHint"]
        assert site.tools[name]["_meta"]["mkdocs-webmcp/tool"] == {
            "kind": "site",
            "autosubmit": True,
        }


def test_search_takes_sentences_and_links_to_the_section(site, ask):
    answer = ask("search_docs", query="How can I make a slow request wait more seconds?", limit=1)
    assert answer["result"] == [
        {
            "title": "The guide › Time-outs",
            "url": f"{site.url}guide/#time-outs",
            "excerpt": "A request gives up after five seconds, unless you raise the time-out.",
        }
    ]
    assert ask("search_docs", query="axqzjv ninjaxx")["result"] == []


@pytest.mark.parametrize("language", ["en", "zh", "ja"])
def test_chinese_and_japanese_are_found_whatever_the_sites_language(show, agent, language):
    files = {
        "proxy.md": "# 代理\n\n使用代理服务器连接网络，支持SOCKS协议。",
        "timeout.md": "# 超时\n\n可以为每个请求设置超时时间。",
        "auth.md": "# 認証\n\nパスワードを使ってログインできます。",
        "cache.md": "# キャッシュ\n\n応答をディスクに保存します。",
    }
    built = show(
        "", files, {"site_tools": True}, theme={**THEMES["material"], "language": language}
    )
    for query, name in [
        ("如何设置请求的超时？", "timeout"),
        ("服务器", "proxy"),
        ("socks", "proxy"),
        ("パスワードでログインするには", "auth"),
        ("応答はどこに保存されますか", "cache"),
    ]:
        hit = agent.call({"query": query}, "search_docs")["result"][0]
        assert hit["url"].startswith(f"{built.url}{name}/")
        assert files[f"{name}.md"] == f"# {hit['title']}\n\n{hit['excerpt']}"


def test_a_search_form_gives_people_and_agents_the_same(site, tab, agent, ask, plain_tab):
    expected = ask("search_docs", query="headers")
    tab.goto(f"{site.url}ask/")
    assert agent.confirmed({"q": "headers"}, "ask") == expected
    plain_tab.goto(f"{site.url}ask/")
    plain_tab.fill("[name=q]", "headers")
    plain_tab.keyboard.press("Enter")
    expect(plain_tab.locator(".webmcp-hits a")).to_have_attribute(
        "href", expected["result"][0]["url"]
    )


def test_a_search_form_needs_no_site_tools_and_reports_a_missing_index(show, tab, agent):
    tab.route("**/pagefind-entry.json*", lambda route: route.abort(), times=1)
    show(page(form(search=True, autosubmit=True, fields=[{"name": "q"}]), body="Walrus."))
    assert agent.call({"q": "walrus"})["status"] == "error"
    assert agent.call({"q": "walrus"})["result"][0]["excerpt"] == "Walrus."
    assert list(agent.tools()) == ["send_note"]


def test_a_person_is_told_when_the_search_fails_and_keeps_the_question(show, plain_tab):
    plain_tab.route("**/pagefind-entry.json*", lambda route: route.abort(), times=1)
    show(page(form(search=True, fields=[{"name": "q"}]), body="Walrus."), tab=plain_tab)
    plain_tab.fill("[name=q]", "walrus")
    plain_tab.press("[name=q]", "Enter")
    expect(plain_tab.locator("webmcp-form")).to_have_attribute("data-state", "error")
    expect(plain_tab.get_by_role("status")).not_to_be_empty()
    assert plain_tab.input_value("[name=q]") == "walrus"


def test_read_page_gives_clean_markdown(site, ask):
    assert ask("read_page", url="guide/")["result"] == (
        f"# The guide\n\nStart with [the reference]({site.url}reference/#limits) and "
        f"![a chart]({site.url}guide/chart.png).\n\n## Time-outs\n\n"
        "A request gives up after five seconds, unless you **raise** the time-out.\n\n"
        "### Per request\n\n> **Tab 1 of 2: Python**\n>\n> **app.py**\n>\n"
        "> ```python\n> if a < b:\n>     get(timeout=9)\n> ```\n\n"
        "> **Tab 2 of 2: Shell**\n>\n> Use the flag.\n\n## Proxies\n\n"
        "> **Warning: Careful**\n>\n> | Scheme | Port |\n> | --- | --- |\n> | socks | 1080 |\n"
    )
    assert ask("read_page")["result"] == "# Home\n\nWelcome.\n"
    assert ask("read_page", url="flights")["tools"] == ["search_flights", "report_bug"]


def test_read_page_gives_a_section_with_its_subsections(ask):
    text = ask("read_page", url="guide/#time-outs")["result"]
    assert text.startswith("## Time-outs")
    assert text.endswith("Use the flag.\n\n")
    assert ask("read_page", url="guide/#__tabbed_1_2")["url"].endswith("/#per-request")
    assert "Did you mean: proxies?" in ask("read_page", url="guide/#proxy")["error"]
    assert ask("read_page", url="guide/", section="time-OUTS")["result"] == text
    assert "per-request, proxies" in ask("read_page", url="guide/", section="nothing")["error"]


def test_a_long_page_comes_in_pieces_that_join_up(ask):
    answers = [ask("read_page", url="guide/über uns/")]
    while "next_offset" in answers[-1]:
        answers.append(ask("read_page", url=answers[0]["url"], offset=answers[-1]["next_offset"]))
    pieces = [answer["result"] for answer in answers]
    assert len(pieces) == 4
    assert max(map(len, pieces)) <= 8000
    assert "".join(pieces).strip() == FILES["guide/über uns.md"].strip()


def test_list_pages_follows_the_navigation_in_pieces(site, ask):
    first = ask("list_pages")
    assert [(page["title"], page.get("section")) for page in first["result"][:4]] == [
        ("Reference", None), ("The guide", "Learn"), ("About", "Learn > More"), ("Home", None),
    ]  # fmt: skip
    rest = ask("list_pages", offset=first["next_offset"])
    assert (len(first["result"]), len(rest["result"]), rest["total"]) == (50, 12, 62)
    assert "next_offset" not in rest
    for under in ("learn", "guide", f"{site.url}guide/"):
        assert ask("list_pages", under=under)["result"] == first["result"][1:3]
    for listed in first["result"][:4]:
        assert ask("read_page", url=listed["url"])["title"] == listed["title"]


def test_urls_in_any_spelling_work_and_others_are_refused(site, origin, tab, ask):
    path = site.url.removeprefix(origin)
    for url in ("reference", "/reference/", f"{path}reference/index.html", "reference.md?a=b"):
        assert ask("read_page", url=url)["url"] == f"{site.url}reference/"
    for url in ("https://example.org/", "//example.org/", "../other/", "javascript:1", "http://["):
        assert "outside this site" in ask("open_page", url=url)["error"]
    assert f"Did you mean: {site.url}reference/" in ask("open_page", url="refrence")["error"]
    assert tab.url == site.url


def test_arguments_are_checked(ask):
    assert ask("search_docs", limit=0, page=1)["fields"] == {
        "limit": "Pass a whole number from 1 to 20.",
        "page": "There is no such parameter.",
        "query": "This is required.",
    }


def test_private_pages_are_in_no_index_copy_or_list(site, ask):
    assert ask("search_docs", query="aardvark bilberry cormorant")["result"] == []
    assert site.files_holding("Aardvark") == ["excluded/index.html"]
    assert site.files_holding("Cormorant") == []
    assert "No page" in ask("read_page", url="excluded/")["error"]
    assert ask("read_page", url="unsearched/")["result"] == "Bilberry\n"
    assert [tool["name"] for tool in ask("find_tools")["result"]] == [
        "ask",
        "report_bug",
        "search_flights",
    ]


@pytest.mark.parametrize("text", ["", "<!-- A note. -->", page(form(), body="")])
def test_a_page_with_no_words_is_found_by_its_title(show, agent, text):
    show("Home", {"walrus.md": text}, {"site_tools": True})
    [hit] = agent.call({"query": "walrus"}, "search_docs")["result"]
    assert hit["title"] == "Walrus"


def test_search_leaves_out_what_material_would(show, agent):
    text = """\
        # Aardvark

        Bilberry
        { data-search-exclude }

        ## Cormorant { data-search-exclude }

        Dromedary

        ## Eland
    """
    show(text, options={"site_tools": True}, markdown_extensions=["attr_list"])
    words = ["aardvark", "bilberry", "cormorant", "dromedary", "eland"]
    found = [word for word in words if agent.call({"query": word}, "search_docs")["result"]]
    assert found == ["aardvark", "eland"]


def test_nothing_loads_before_it_is_needed(site, tab, plain_tab, agent):
    loaded = {tab: [], plain_tab: []}
    for each, urls in loaded.items():
        each.on("request", lambda request, urls=urls: urls.append(request.url))
        each.goto(site.url, wait_until="networkidle")
    ours = [url.rsplit("/")[-1].split(".")[0] for url in loaded[plain_tab] if "webmcp" in url]
    assert ours == ["site-tools", "tools"]
    assert len(agent.tools()) == 5
    assert not [url for url in loaded[tab] if "/search" in url or "/pages" in url]
    assert not list(site.site.rglob("pagefind-*ui*"))


def test_a_form_may_not_take_a_site_tools_name(build):
    files = {"index.md": page(form("read_page"))}
    assert build(files, {"site_tools": True}).codes() == ["reserved-name"]
    assert build(files).codes() == []


def test_an_answer_that_is_not_the_whole_page_has_its_outline(ask):
    assert "outline" not in ask("read_page", url="guide/")
    assert "outline" not in ask("read_page", url="guide/#the-guide")
    assert ask("read_page", url="guide/#proxies")["outline"] == [
        {"title": "The guide", "section": "the-guide", "level": 1},
        {"title": "Time-outs", "section": "time-outs", "level": 2},
        {"title": "Per request", "section": "per-request", "level": 3},
        {"title": "Proxies", "section": "proxies", "level": 2},
    ]
    assert ask("read_page", url="guide/über uns/")["outline"][0]["title"] == "About"


@pytest.mark.parametrize("folders", [True, False])
def test_redirects_are_followed(show, tab, agent, folders):
    moves = {
        "old/a.md": "new.md",
        "b.md": "new.md#part",
        "c.md": "https://elsewhere.example/c",
        "d.md": "hidden.md",
    }
    files = {"new.md": "# New\n\n## Part\n\nText.", "hidden.md": page(exclude=True)}
    plugins = [{"redirects": {"redirect_maps": moves}}]
    built = show("", files, {"site_tools": True}, plugins=plugins, use_directory_urls=folders)
    new = built.url + ("new/" if folders else "new.html")
    for url, target in {
        "old/a/": new,
        "old/a.html#part": f"{new}#part",
        "b": f"{new}#part",
    }.items():
        assert agent.call({"url": url}, "read_page")["url"] == target
    assert "https://elsewhere.example/c" in agent.call({"url": "c/"}, "open_page")["error"]
    assert "hidden" not in agent.call({"url": "d/"}, "read_page")["error"]
    assert agent.call({"url": "old/a/"}, "open_page")["result"] == new
    tab.wait_for_url(new)


def test_find_tools_pages_past_fifty(show, agent):
    files = {"all.md": page(*(form(f"send_{n:02}") for n in range(60)))}
    show("", files, {"site_tools": True})
    first = agent.call({"query": "note"}, "find_tools")
    rest = agent.call({"query": "note", "offset": first["next_offset"]}, "find_tools")
    names = [tool["name"] for tool in first["result"] + rest["result"]]
    assert names == [f"send_{n:02}" for n in range(60)]
    assert (rest["total"], "next_offset" in rest) == (60, False)


def test_tools_that_quote_the_pages_say_so(site, tab, agent):
    tab.goto(site.url)
    until(tab, lambda: len(agent.tools()) == 5)
    for tools in (agent.tools(), site.tools):
        marked = [
            name for name, tool in tools.items() if tool["annotations"].get("untrustedContentHint")
        ]
        assert marked == ["read_page", "search_docs"]


@pytest.mark.parametrize("directories", [True, False])
def test_read_page_links_to_pages_and_takes_the_links_of_a_copy(show, agent, directories):
    options, files = {"site_tools": True, "llms_txt": True}, {"ö b.md": "# B\n\n## Part\n\nWords."}
    built = show("# Home\n\n[B](<ö b.md#part>)", files, options, use_directory_urls=directories)
    link = built.text("index.md").rpartition("[B](")[2].removesuffix(")\n")
    assert link.endswith(".md#part")
    assert agent.call({"url": link}, "read_page")["result"] == "## Part\n\nWords.\n"
    assert ".md" not in agent.call({}, "read_page")["result"]
