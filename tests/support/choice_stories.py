"""Generated stories of a reader who chooses a system, for every browser.

A story needs a `reader` with the methods of `tests.other_browsers.reader.Reader`, on Linux.
"""

import random

from tests.support.sections import inside, material, section, tabs
from tests.support.sites import form, page

SYSTEMS = ("Windows", "macOS", "Linux")
FEATURES = {
    "plain": (),
    "linked": ("content.tabs.link",),
    "instant": ("navigation.instant",),
    "instant-linked": ("navigation.instant", "content.tabs.link"),
}
# The systems that the reader sees, in the open tabs and in the form.
SEEN = """return [...new Set([
  ...[...document.querySelectorAll("article p")].filter((node) => node.checkVisibility())
    .flatMap((node) => /^On (Windows|macOS|Linux)/.exec(node.textContent)?.[1] ?? []),
  ...[...document.querySelectorAll("webmcp-form [name=os]:checked")].map((it) => it.value),
])]"""
# The name of the page, once its form has started.
READY = """return document.readyState === "complete" &&
  document.querySelector("webmcp-form[data-state]") && document.querySelector("h1").id"""
# Calls back after ten frames.
SETTLE = """(done) => {
  const wait = (left) => left ? requestAnimationFrame(() => wait(left - 1)) : done();
  wait(10);
}"""

_OS = {"name": "os", "label": "System", "detect": "os", "remember": True}
_PICKER = form(
    "get_command",
    fields=[_OS | {"type": "radio", "options": list(SYSTEMS), "default": "macOS"}],
    template="{os}",
    live=True,
    share=True,
    layout="compact",
)
_FORMS = {
    "seen": section(True, _OS, share=True),
    "unseen": section(True, _OS, tool="get_more_steps"),
    "picker": _PICKER,
}
# No two sets start on the same tab, so a page that is left to itself shows three systems.
_TABS = (
    tabs(*SYSTEMS)
    + inside("!!! tip", tabs("macOS", "Linux", "Windows"))
    + tabs(pip=tabs("Linux", "Windows", "macOS"), uv="With uv.")
)


def site(name):
    """The files and the settings of the site with those `FEATURES`."""
    pages = _pages(name)
    links = " ".join(f"[{each}]({each}.md){{ #to-{each} }}" for each in pages)
    files = {}
    for each in pages:
        marker = "" if each == "unseen" else f"<!-- form: {_FORMS[each]['name']} -->"
        files[f"{each}.md"] = page(_FORMS[each], body=f"# {each}\n\n{links}\n\n{marker}\n\n{_TABS}")
    return files, material(*FEATURES[name])


def _pages(name):
    """A picker moves only tabs that the theme links."""
    return [each for each in _FORMS if each != "picker" or "linked" in name]


class Story:
    def __init__(self, reader, url, site_name, seed):
        self.reader, self.url, self.pages = reader, url, _pages(site_name)
        self.random = random.Random(seed)
        self.told = []
        self.chosen = "Linux"
        """What the reader last chose for themselves. At first it is what is detected."""
        self.visits = []
        """For each entry of the history, the page and the system that it last showed."""

    def tell(self, length):
        name = self.random.choice(self.pages)
        self.reader.open(f"{self.url}{name}/")
        self._arrive(name, self.chosen)
        steps = [self.tab, self.tab, self.choice, self.link, self.shared_link, self.tab_link]
        steps += [self.back, self.back, self.reload]
        for _ in range(length):
            step, system = self.random.choice(steps), self.random.choice(SYSTEMS)
            self.told.append(f"{step.__name__} {system} on {self.page}")
            step(system)

    @property
    def page(self):
        return self.visits[-1][0]

    def tab(self, system):
        number = self.random.randrange(3)
        self.reader.click(f"label[for={self._tab_id(system, number)}]")
        self._choose(system)

    def choice(self, system):
        if self.page != "unseen":
            self.reader.tick("os", system)
            # A click on what the form shows already is no new choice.
            self._choose(system, is_new=system != self.visits[-1][1])

    def link(self, _):
        name = self._other_page()
        self.reader.click(f"#to-{name}")
        self._arrive(name, self.chosen)

    def shared_link(self, system):
        if (name := self._other_page()) != "unseen":
            self.reader.go(f"{self.url}{name}/#?os={system}")
            self._arrive(name, system)

    def tab_link(self, system):
        name = self._other_page()
        self.reader.go(f"{self.url}{name}/#{self._tab_id(system, self.random.randrange(3))}")
        self.chosen = system
        self._arrive(name, system)

    def back(self, _):
        if len(self.visits) > 1:
            self.visits.pop()
            name, shown = self.visits.pop()
            self.reader.back()
            # An address that holds a choice is a link, and keeps it.
            self._arrive(name, self.chosen, *([shown] if name != "unseen" else []))

    def reload(self, _):
        name, shown = self.visits.pop()
        self.reader.reload()
        self._arrive(name, shown)

    def _other_page(self):
        return self.random.choice([name for name in self.pages if name != self.page])

    def _tab_id(self, system, number):
        """The ids are the same on each page. The third set of systems is the page's fourth."""
        order = [SYSTEMS, ("macOS", "Linux", "Windows"), ("Linux", "Windows", "macOS")][number]
        return f"__tabbed_{(1, 2, 4)[number]}_{order.index(system) + 1}"

    def _choose(self, system, is_new=True):
        self.chosen = system if is_new else self.chosen
        self._arrive(self.visits.pop()[0], system)

    def _arrive(self, name, *systems):
        reader, wanted = self.reader, [[system] for system in systems]
        try:
            reader.until(lambda: reader.run(READY), lambda found: found == name)
            reader.until(lambda: reader.run(SEEN), lambda seen: seen in wanted)
            # The theme acts on its tabs a few frames late.
            reader.settle()
            seen = reader.run(SEEN)
            assert seen in wanted, seen
        except AssertionError as error:
            raise AssertionError(f"Not {systems} on {name} after {self.told}: {error}") from None
        self.visits.append((name, seen[0]))
