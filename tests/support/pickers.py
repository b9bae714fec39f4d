"""An install picker that the tests of conditions, `live` and `share` have in common."""

from tests.support.sites import form

FIELDS = [
    {"name": "release", "type": "radio", "options": ["stable", "preview"], "default": "stable"},
    {
        "name": "os",
        "label": "System",
        "type": "radio",
        "options": {"linux": "Linux", "windows": "Windows"},
        "default": "linux",
    },
    {
        "name": "tool",
        "label": "Installer",
        "type": "radio",
        "default": "pip",
        "options": [
            "pip",
            {
                "value": "brew",
                "label": "Homebrew",
                "help": "Needs *Xcode*.",
                "when": {"os": {"not": "windows"}, "release": "stable"},
            },
            "uv",
        ],
    },
    {
        "name": "extras",
        "type": "checkboxes",
        "options": ["cli", {"value": "maps", "when": [{"os": "linux"}, {"tool": "uv"}]}],
        "when": {"tool": ["pip", "uv"]},
    },
]
RESULT = ".webmcp-result code"
NOTE = ".webmcp-note"


def picker(*more_fields, **keys):
    keys = {"live": True, "layout": "compact", "language": "sh", **keys}
    keys.setdefault("template", "{tool} {release} {os} x={extras}")
    return form(fields=[*FIELDS, *more_fields], **keys)
