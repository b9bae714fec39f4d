"""The keys of a form and of its fields. Those of its back end live with the back end."""

import re
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, NonNegativeInt, PositiveInt, model_validator

from mkdocs_webmcp._internal.diagnostics import Place, shorten
from mkdocs_webmcp._internal.model import Model, Text, Values, Variables, When, described
from mkdocs_webmcp._internal.schema import NAME_RULE, VALID_NAME

FieldType = Literal[
    "text", "email", "url", "tel", "search", "password", "number", "range", "date", "time",
    "datetime-local", "month", "week", "color", "textarea", "select", "radio", "checkbox",
    "checkboxes", "file", "hidden",
]  # fmt: skip

ALL_TYPES: frozenset[str] = frozenset(get_args(FieldType))
LINE_TYPES = frozenset({"text", "email", "url", "tel", "search", "password"})
TEXT_TYPES = LINE_TYPES | {"textarea"}
NUMBER_TYPES = frozenset({"number", "range"})
TIME_TYPES = frozenset({"date", "time", "datetime-local", "month", "week"})
CHOICE_TYPES = frozenset({"select", "radio", "checkboxes"})

_REPLACING_TYPES = LINE_TYPES - {"password"} | {"number", "select", "radio"}
_OPTION_KEYS = ("options", "options_from")

TYPES_TAKING: dict[str, frozenset[str]] = {
    **dict.fromkeys(("label", "help", "description", "title", "required"), ALL_TYPES - {"hidden"}),
    **dict.fromkeys(("min", "max", "step"), NUMBER_TYPES | TIME_TYPES),
    **dict.fromkeys(("minlength", "maxlength"), TEXT_TYPES),
    **dict.fromkeys(_OPTION_KEYS, CHOICE_TYPES),
    "replaces": _REPLACING_TYPES,
    "remember": CHOICE_TYPES | _REPLACING_TYPES,
    "detect": frozenset({"select", "radio"}),
    "default": ALL_TYPES - {"file"},
    "placeholder": TEXT_TYPES | {"number"},
    "multiple": frozenset({"email", "select", "file"}),
    "pattern": LINE_TYPES,
    "rows": frozenset({"textarea"}),
    "autocomplete": ALL_TYPES - {"radio", "checkbox", "checkboxes", "file", "hidden"},
    "accept": frozenset({"file"}),
}


def _check_option_data(data: object) -> object:
    if data is None:
        return ""
    if not all(isinstance(item, str) for item in (data if isinstance(data, list) else [data])):
        hint = "If the text starts with '{', put it in quotes."
        raise ValueError("An option's variable must be a text, or a list of texts.", hint)
    return data


OptionData = Annotated[str | list[str], BeforeValidator(_check_option_data)]


class Option(Model):
    """One choice."""

    value: str = described("What is submitted, and what an agent passes.")
    label: Text | None = described("What people see. Default: the value.", default=None)
    help: Text | None = described("More about the choice, in inline Markdown.", default=None)
    when: When = described(
        "A condition on earlier fields. While it does not hold, the option is unavailable.",
        default=None,
    )
    vars: dict[str, OptionData] = described(
        "The option's own data, which a template uses as `{FIELD.KEY}`.", default={}
    )

    @property
    def caption(self) -> str:
        return " ".join((self.label or self.value).split())


class OptionFromFile(Option):
    at: Place


class OptionsFrom(Model):
    """Where a choice's options come from."""

    source: Text = described("`PATH` or `PATH#/pointer`, relative to `mkdocs.yml`.")
    value: Text | None = described("The column of the values. Default: the first.", default=None)
    label: Text | None = described("The column of the labels.", default=None)
    help: Text | None = described("The column of the help texts.", default=None)


def _as_options_from(written: object) -> object:
    return {"source": written} if isinstance(written, str) else written


def _as_option_list(options: object) -> object:
    if isinstance(options, dict):
        return [{"value": value, "label": label} for value, label in options.items()]
    if isinstance(options, list):
        return [{"value": item} if isinstance(item, str) else item for item in options]
    return options


def _check_field_name(name: str) -> str:
    if re.search(r"[{}\x00-\x1f]", name):
        message = f"The field name {shorten(name)} holds a brace or a control character."
        raise ValueError(message, "Use a plain name such as 'reply_to'.")
    return name


def _check_replaced(texts: list[str]) -> list[str]:
    if not texts or not all(map(str.strip, texts)):
        raise ValueError("'replaces' is empty.", "Write a text that the section's code has.")
    return [text.strip() for text in texts]


Options = Annotated[
    list[Option],
    BeforeValidator(_as_option_list, json_schema_input_type=list[str | Option] | dict[str, str]),
]


class Field(Model):
    """One control for people, and one parameter for agents."""

    name: Annotated[Text, AfterValidator(_check_field_name)] = described("The parameter's name.")
    type: FieldType = described(
        "The kind of control. Default: `text`, or `select` if there are options.", default="text"
    )
    label: Text | None = described(
        "The visible label. Default: the name, made readable.", default=None
    )
    help: Text | None = described("Visible help text in inline Markdown.", default=None)
    description: Text | None = described(
        "What agents are told. Default: the label and the help.", default=None
    )
    title: Text | None = described("The parameter's title.", default=None)
    options: Options = described(
        "The choices: `[a, b]`, `[{value: a, label: A}]` or `{a: A}`.", default=[]
    )
    options_from: Annotated[
        OptionsFrom | None,
        BeforeValidator(_as_options_from, json_schema_input_type=str | OptionsFrom),
    ] = described("A list or a table in a data file that gives the options.", default=None)
    detect: Literal["os", "arch"] | None = described(
        "The choice starts on the reader's system (`os`) or processor (`arch`).", default=None
    )
    replaces: Annotated[Values, AfterValidator(_check_replaced)] = described(
        "With `section`: a text in its code, or a list of them, that the reader's value replaces.",
        default=[],
    )
    remember: bool = described(
        "The browser keeps the person's value, for every field of this name on the site.",
        default=False,
    )
    default: Values = described(
        "The starting value. On a hidden field it may hold `{page.url}` and `{page.title}`.",
        default=[],
    )
    required: bool = described(
        "Whether it must be filled in. On `checkboxes`: at least one.", default=False
    )
    when: When = described(
        "A condition on earlier fields. While it does not hold, the field is hidden and empty.",
        default=None,
    )
    placeholder: str | None = described("A sample shown while the control is empty.", default=None)
    multiple: bool = described("Takes several choices, addresses or files.", default=False)
    pattern: str | None = described(
        "A JavaScript regular expression that the whole value must match.", default=None
    )
    min: Text | None = described("The lowest number, or the earliest date or time.", default=None)
    max: Text | None = described("The highest number, or the latest date or time.", default=None)
    step: Text | None = described("The distance between allowed values, or `any`.", default=None)
    minlength: NonNegativeInt | None = described("The fewest characters.", default=None)
    maxlength: NonNegativeInt | None = described("The most characters.", default=None)
    rows: PositiveInt | None = described("The height of a textarea in lines.", default=None)
    autocomplete: Text | None = described(
        "What the browser may fill in, such as `email`.", default=None
    )
    accept: Text | None = described(
        "The file types to offer, such as `.log,image/*`.", default=None
    )

    @model_validator(mode="before")
    @classmethod
    def _options_make_a_select(cls, data: object) -> object:
        if isinstance(data, dict) and data.keys() & _OPTION_KEYS and data.get("type") is None:
            return {**data, "type": "select"}
        return data

    @property
    def caption(self) -> str:
        if self.label:
            return " ".join(self.label.split())
        words = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda m: f" {m[0].lower()}", self.name)
        words = " ".join(re.sub(r"[-_.\[\]]", " ", words).split()) or self.name
        return words[0].upper() + words[1:]

    @property
    def takes_list(self) -> bool:
        return self.type == "checkboxes" or (self.type == "select" and self.multiple)

    @property
    def is_secret(self) -> bool:
        return self.type == "password"

    @property
    def is_parameter(self) -> bool:
        return self.type not in ("hidden", "file")


Effect = Literal["read", "write", "consequential"]


def _check_tool_name(name: str) -> str:
    if not VALID_NAME.fullmatch(name):
        raise ValueError(f"Browsers refuse the tool name {shorten(name)}.", NAME_RULE)
    return name


class Example(Model):
    """A call that `mkdocs-webmcp verify` tries."""

    input: dict[str, Values] = described("The arguments, by field name.", default={})
    expect: str | None = described("Text that the answer must contain.", default=None)


class Form(Model):
    """A form for people that is also a tool for agents."""

    name: Annotated[Text, AfterValidator(_check_tool_name)] = described(
        "The tool's name, such as `search_flights`."
    )
    description: Text = described("What the tool does, for agents.")
    title: Text | None = described(
        "The tool's title, and the form's visible caption.", default=None
    )
    intro: Text | None = described("Markdown above the fields.", default=None)
    fields: list[Field] = described("The controls, in order.", default=[])
    button: Text | None = described("The submit button's label.", default=None)
    autosubmit: bool = described(
        "Lets an agent submit without a person's confirmation.", default=False
    )
    live: bool = described(
        "Shows the result at once and after every change, with no button. Implies `autosubmit`.",
        default=False,
    )
    share: bool = described(
        "Fills the fields from the page's URL, and offers a link to the reader's choices.",
        default=False,
    )
    sheet: bool = described(
        "Lists a template's answers or a lookup's rows in the page, for whoever runs no script.",
        default=True,
    )
    layout: Literal["stacked", "compact"] = described(
        "With `compact`, a label and its control share a row, and choices are segmented buttons.",
        default="stacked",
    )
    effect: Effect | None = described(
        "What a submit does. Default: `write` for POST and handlers, else `read`.", default=None
    )
    success: Text | None = described(
        "Shown to the person after success. `{answer.KEY}` quotes the answer, and replaces it.",
        default=None,
    )
    vars: Variables = described(
        "What `{vars.NAME}` stands for: a text, or `{from: SOURCE}` for one value in a file.",
        default={},
    )
    examples: list[Example] = described("Calls that `mkdocs-webmcp verify` tries.", default=[])


class SharedForm(Form):
    """A form that any page may place."""

    pages: Values = described(
        "Gitignore-style patterns. The form is appended to each page that matches.", default=[]
    )


class PageBlock(Model):
    """The `webmcp` key of a page's front matter."""

    forms: list[object] = described("The page's forms.", default=[])
    exclude: bool = described(
        "Keeps the page out of the manifest and the site tools.", default=False
    )
    inspector: bool | None = described("Turns the inspector on or off for this page.", default=None)


class SharedFile(Model):
    """The file that the `shared_forms` option names."""

    forms: list[object] = described("Forms that any page may place.", default=[])
