"""Builds real sites from a dict of files."""

import json
import logging
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import yaml
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from mkdocs_webmcp._internal.pages.backends import BACKENDS

REPOSITORY = Path(__file__).parents[2]
THEMES = {
    "mkdocs": {"name": "mkdocs", "highlightjs": False},
    "readthedocs": {"name": "readthedocs", "highlightjs": False},
    "material": {"name": "material", "font": False},
    "material-dark": {"name": "material", "font": False, "palette": {"scheme": "slate"}},
}
INSTANT = {**THEMES["material"], "features": ["navigation.instant"]}
ECHO = "export default (values) => ({ status: 'success', result: values });"


def form(name="send_note", **keys):
    """A declaration; by default one whose handler echoes the values."""
    backends = {"service", *(backend.key for backend in BACKENDS)}
    backend = {} if backends & keys.keys() else {"handler": "echo.js"}
    language = {"language": "text"} if "template" in keys and "language" not in keys else {}
    return {"name": name, "description": "Send a note to the team.", **backend, **keys, **language}


def page(*forms, body="# Page\n", **block):
    block = {"forms": list(forms), **block}
    return f"---\n{yaml.safe_dump({'webmcp': block}, sort_keys=False)}---\n{body}"


@dataclass
class Built:
    site: Path
    failed: bool
    records: list

    def text(self, path="index.html"):
        return (self.site / path).read_text(encoding="utf-8")

    @property
    def manifest(self):
        return json.loads(self.text("webmcp.json"))

    @property
    def tools(self):
        return {tool["name"]: tool for tool in self.manifest["tools"]}

    def messages(self, level=logging.WARNING):
        ours = [record for record in self.records if record.name == "mkdocs.plugins.webmcp"]
        return [record.getMessage() for record in ours if record.levelno >= level]

    def codes(self, level=logging.WARNING):
        return [text.split("\n")[0].rsplit("[", 1)[1][:-1] for text in self.messages(level)]

    def files_holding(self, text):
        files = (file for file in self.site.rglob("*") if file.is_file())
        return sorted(
            str(f.relative_to(self.site)) for f in files if text.encode() in f.read_bytes()
        )


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())


def write_project(folder, files, options=None, plugins=(), **config):
    """`files` go under `docs/`. The plugin comes last, unless `plugins` places it."""
    write_files(folder / "docs", {"echo.js": ECHO, **files})
    ours = {"webmcp": options or {}}
    plugins = [ours if plugin == "webmcp" else plugin for plugin in plugins]
    plugins += [] if ours in plugins else [ours]
    config = {"site_name": "Test", "theme": THEMES["mkdocs"], "plugins": plugins, **config}
    (folder / "mkdocs.yml").write_text(yaml.safe_dump(config, sort_keys=False))
    return folder / "mkdocs.yml"


def build_project(config_file, site_dir, dirty=False, **overrides):
    records = []
    handler = logging.Handler()
    handler.emit = records.append
    logger = logging.getLogger("mkdocs")
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        config = load_config(str(config_file), site_dir=str(site_dir), **overrides)
        config.plugins.on_startup(command="build", dirty=dirty)
        try:
            build(config, dirty=dirty)
        finally:
            config.plugins.on_shutdown()
    except Abort:
        return Built(site_dir, True, records)
    finally:
        logger.removeHandler(handler)
    return Built(site_dir, False, records)
