"""The kinds of names, scripts and questions that `search_docs` has to find."""

import pytest

from tests.support.sites import THEMES

HEADINGS = "\n".join(f"## Entry {number}\n\nA marmot, number {number}." for number in range(300))
FILES = {
    "index.md": "# Home\n\nAdd an item to the cart, if you like. Is it empty?",
    "api.md": "# API\n\n## shop.Cart.add_item\n\nOne more.\n\n## shop.Cart.drop_item\n\nOne less."
    "\n\n## ui.Window.getScrollOffset\n\nIn pixels.",
    "if.md": "# if\n\nRuns a block when a condition holds.",
    "loops.md": "# Loops\n\nThe `while` statement repeats a block.",
    "print.md": "# Output\n\nThe print statement is a statement that writes, if able, while idle.",
    "operators.md": "# Operators\n\n## Fallback\n\nWrite `a ?? b`.\n\n## Chaining\n\n`(a?.b)`"
    "\n\n## Blocks\n\nOpen one with `{%`.\n\n## Arrows\n\nIt maps A → B, and `_` is skipped.",
    "th-install.md": "# การติดตั้ง\n\nดาวน์โหลดโปรแกรมแล้วติดตั้งบน Linux ทำตามขั้นตอน ได้เลย",
    "th-password.md": "# รหัสผ่าน\n\nผู้ใช้เปลี่ยนรหัสผ่านได้ที่หน้าบัญชี",
    "ko-proxy.md": "# 네트워크\n\n프록시를 사용하려면 서버에서 값을 바꿉니다.",
    "tr.md": "# Yedek\n\nDosyayı buraya kopyalayın.",
    "fi.md": "# Ohje\n\nAsennuksen jälkeen talo on valmis.",
    "guides.md": "# Guides\n\n- [Migrate from Maven](maven.md)\n- [Speed up builds](cache.md#warm)",
    "maven.md": "# Coming from Maven\n\nEach Maven goal has a task here. Convert the POM first.",
    "cache.md": "# Cache\n\nIt holds results.\n\n## Warm\n\nFill it beforehand.",
    "setup.md": "# Installation\n\nInstall it with a script.\n\n## Script\n\nOn Linux, use curl. "
    "On Windows, use PowerShell.\n\n## Packages\n\nOr install it with pip.",
    "faq.md": "# FAQ\n\n## Long paths on Windows\n\nWindows limits paths, also where you install.",
    "also.md": "# More\n\n## Beyond the [cache](cache.md) itself\n\nQuokkas.",
    "long.md": f"# Long\n\n{HEADINGS}",
}
FIRST_HITS = {
    "any run of an identifier's parts": {
        "add_item": "api/#shopcartadd_item",
        "Cart.add_item": "api/#shopcartadd_item",
        "shop.Cart.drop_item()": "api/#shopcartdrop_item",
        "cart.drop": "api/#shopcartdrop_item",
        "getScrollOffset": "api/#uiwindowgetscrolloffset",
        "ScrollOffset": "api/#uiwindowgetscrolloffset",
    },
    "a stop word that is a heading or code": {
        "if": "if/#if",
        "if statement": "if/#if",
        "how do I write an if statement": "if/#if",
        "while statement": "loops/#loops",
        "what happens if I print": "print/#output",
    },
    "symbols": {
        "??": "operators/#fallback",
        "what does `?.` do?": "operators/#chaining",
        "{%": "operators/#blocks",
        "→": "operators/#arrows",
        "_": "operators/#arrows",
    },
    "Thai": {"วิธีติดตั้งโปรแกรม": "th-install/", "เปลี่ยนรหัสผ่าน": "th-password/", "ทำตาม": "th-install/"},
    "nouns with endings": {
        "프록시": "ko-proxy/",
        "프록시는": "ko-proxy/",
        "서버가": "ko-proxy/",
        "값은": "ko-proxy/",
        "dosyalarınızı": "tr/",
        "asennus": "fi/",
        "talossanne": "fi/",
    },
    "the page on the subject": {
        "migrate from Maven": "maven/",
        "speed up builds": "cache/#warm",
        "how to install on Windows": "setup/",
    },
    "one of many headings": {"marmot 271": "long/#entry-271"},
}


@pytest.fixture(scope="module")
def site(build):
    return build(FILES, {"site_tools": True})


@pytest.fixture
def search(site, tab, agent):
    tab.goto(site.url)
    return lambda query: agent.call({"query": query}, "search_docs")


@pytest.mark.parametrize("kind", FIRST_HITS)
def test_the_first_hit(site, search, kind):
    def first(query, wanted):
        url = "".join(hit["url"] for hit in search(query)["result"][:1]).removeprefix(site.url)
        return url if "#" in wanted else url.partition("#")[0]

    assert {query: first(query, url) for query, url in FIRST_HITS[kind].items()} == FIRST_HITS[kind]


GERMAN = {
    "a": (
        "Die Prüfung der Größe für Ärzte.",
        ["Pruefung", "pruefungen", "Groesse", "Grösse", "Aerzte"],
    ),
    "b": ("Die Loesung steht an der Strasse.", ["Lösung", "Straße", "Loesung"]),
    "c": ("Die Quelle ist aktuell, sagt die queue.", ["Quelle", "aktuell", "queue"]),
    "d": ("Eine Steuererklärung für die Bäuerin.", ["Steuer", "Steuererklaerung", "Baeuerin"]),
    "e": ("Der Fuß und das Öl, im Süd-Büro.", ["Fuss", "Oel", "Fuß", "Öl", "Sued-Buero"]),
}


@pytest.mark.parametrize("language", ["de", "en"])
def test_an_umlaut_and_its_two_letters_find_each_other(show, agent, language):
    files = {f"{name}.md": f"# Seite\n\n## Teil\n\n{text}" for name, (text, _) in GERMAN.items()}
    theme = {**THEMES["material"], "language": language}
    site = show("# Start", files, {"site_tools": True}, theme=theme)
    for name, (text, queries) in GERMAN.items():
        for query in queries:
            hits = agent.call({"query": query}, "search_docs")["result"]
            found = [(hit["url"], hit["excerpt"]) for hit in hits]
            assert found == [(f"{site.url}{name}/#teil", text)], query


def test_thai_is_shown_as_it_is_written(search):
    hit = search("ติดตั้ง")["result"][0]
    assert f"# {hit['title']}\n\n{hit['excerpt']}" == FILES["th-install.md"]


def test_a_heading_keeps_the_text_of_its_link(search):
    [hit] = search("quokkas")["result"]
    assert (hit["title"], hit["excerpt"]) == ("More › Beyond the cache itself", "Quokkas.")


def test_an_answer_without_hits_says_what_can_be_found(search):
    for query in ("<=>", "~~~~~~~~", "zzzyx"):
        answer = search(query)
        assert (answer["result"], "up to four symbols" in answer["note"]) == ([], True)
    assert "note" not in search("marmot")


def test_a_page_is_not_read_once_for_each_of_its_headings(tab, search):
    tab.evaluate("""() => {
      const split = String.prototype.split;
      window.pageReadings = 0;
      String.prototype.split = function (...given) {
        if (this.includes("number 299")) pageReadings++;
        return split.apply(this, given);
      };
    }""")
    assert search("marmot")["result"]
    assert 0 < tab.evaluate("pageReadings") < 10
