"""Chromium's own constraint validation agrees with the shared cases.

The controls are bare HTML, so that none of the plugin's code has a say.
"""

from tests.support.cases import VALUE_CASES

CREATE = """({ type, options, ...attributes }) => {
  const create = (tag, more) => {
    const control = document.createElement(tag);
    for (const [name, value] of Object.entries({ ...attributes, ...more })) {
      control.setAttribute(name, value);
    }
    return control;
  };
  const controls = type === "select" || type === "textarea" ? [create(type)]
    : options ? options.map((value) => create("input", { type: type.replace(/es$/, ""), value }))
    : [create("input", { type })];
  if (type === "select") controls[0].append(...options.map((value) => new Option(value)));
  document.body.replaceChildren(...controls);
  controls[0].focus();
}"""
SET = """(values) => {
  for (const control of document.body.children) {
    if (control.options) {
      for (const option of control.options) option.selected = values.includes(option.value);
      if (!control.multiple) control.value = values[0] ?? "";
    } else if (/radio|checkbox/.test(control.type)) {
      control.checked = values.includes(control.value);
    } else {
      control.value = values[0] ?? "";
    }
  }
}"""
READ = """() => {
  const controls = [...document.body.children];
  const held = controls.flatMap((control) => control.options ? [...control.selectedOptions]
    : /radio|checkbox/.test(control.type) && !control.checked ? [] : [control]);
  return {
    held: held.map((part) => part.value).filter(Boolean),
    valid: controls.every((control) => control.validity.valid),
  };
}"""


def is_the_plugins_own_rule(field, value):
    """HTML cannot ask for one of several boxes, and takes spaces for a filled field."""
    only_spaces = "".join(value).isspace()
    return field.get("required") and (field["type"] == "checkboxes" or only_spaces)


def as_browsers_spell(kind, value):
    spellings = {
        "color": value.lower(),
        "datetime-local": value.replace(" ", "T"),
        "email": value.replace(", ", ","),
    }
    return spellings.get(kind, value)


def accepts(tab, field, value):
    """A control refuses a value by being invalid, or by dropping, cutting or clamping it."""
    tab.evaluate(CREATE, field)
    if field.keys() & {"minlength", "maxlength"}:
        tab.keyboard.insert_text("".join(value))  # Lengths are checked only on typed text.
    else:
        tab.evaluate(SET, value)
    held = [as_browsers_spell(field["type"], each) for each in value]
    return tab.evaluate(READ) == {"held": held, "valid": True}


def test_chromium_agrees(plain_tab):
    cases = [c for c in VALUE_CASES if not is_the_plugins_own_rule(c["field"], c["value"])]
    assert len(VALUE_CASES) - len(cases) == 3
    assert [c for c in cases if accepts(plain_tab, c["field"], c["value"]) != c["valid"]] == []
