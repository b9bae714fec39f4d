/** @import { Control, Submission } from "../types.d.ts" */

/** The controls that share a name. Their value is always a list of strings; empty if unfilled. */
export class Field {
  /** @param {Control[]} controls */
  constructor(controls) {
    const [control] = controls;
    this.control = control;
    this.name = control.name;
    this.type = control.type;
    this.box = control.closest(".webmcp-field");
    this.label = this.box?.querySelector(".webmcp-label")?.textContent ?? this.name;
    this.required = control.required || !!this.box?.hasAttribute("data-required");
    this.isList = this.type === "select-multiple" || (this.type === "checkbox" && !!controls[1]);
    this.isSelect = "options" in control;
    this.on = this.isSelect ? "selected" : "checked";
    /** The options or boxes, if there are any. */
    this.choices = /** @type {(HTMLOptionElement | HTMLInputElement)[] | undefined} */ (
      "options" in control
        ? [...control.options]
        : /radio|checkbox/.test(this.type)
        ? controls
        : undefined
    );
    // Through a copy, so that the default of a range or colour is the one that the browser picks.
    const copy = /** @type {HTMLInputElement} */ (control.cloneNode(true));
    if (!this.choices) copy.value = copy.defaultValue;
    this.initial = (this.choices?.filter((choice) => choice.hasAttribute(this.on)) ?? [copy])
      .map((part) => part.value).filter(Boolean);
  }

  get chosen() {
    return this.choices?.filter((choice) => Reflect.get(choice, this.on));
  }

  read() {
    return (this.chosen ?? [this.control]).map((part) => part.value).filter(Boolean);
  }

  /** @param {string[]} values */
  holds(values) {
    return JSON.stringify(values) === JSON.stringify(this.read());
  }

  /** @param {string[]} values */
  write(values) {
    if (this.choices && this.type !== "select-one") {
      for (const choice of this.choices) {
        Reflect.set(choice, this.on, values.includes(choice.value));
      }
    } else if (!this.holds(values) && !(this.type === "file" && values[0])) {
      // A select with no option of this value is left with nothing chosen.
      this.control.value = values[0] ?? "";
    }
    this.showReading();
  }

  showReading() {
    this.box?.querySelector(".webmcp-reading")?.replaceChildren(this.control.value);
  }

  /** The value, typed as in the tool's schema; undefined if the field is empty. */
  get value() {
    const values = this.read();
    const { files, multiple } = /** @type {HTMLInputElement} */ (this.control);
    if (this.type === "checkbox" && !this.isList) return !!values[0];
    if (!values[0]) return undefined;
    if (files) return multiple ? [...files] : files[0];
    if (/number|range/.test(this.type)) return Number(values[0]);
    return this.isList ? values : values[0];
  }

  /** Whether it is empty, and a file, a password or a consent: not the agent's to give. */
  get isLeftToPerson() {
    return !this.read()[0] && !this.isList && /file|password|checkbox/.test(this.type);
  }

  /** The value as it is shown to the person afterwards. */
  get text() {
    const { value } = this;
    if (!value && value !== 0 || this.type === "hidden") return "";
    if (value === true) return "✓";
    if (this.type === "password") return "••••••";
    const labels = this.chosen?.map((choice) => (choice.closest("label:has(input)") ?? choice));
    return (labels?.map((label) => label.textContent?.trim()) ??
      [value].flat().map((item) => item instanceof File ? item.name : item)).join(", ");
  }

  /**
   * Why the value is invalid, or "". The browser does not hold agents to length limits.
   * @param {Submission<unknown>["say"]} say
   */
  problem(say) {
    const { control } = this;
    const { minLength: min, maxLength: max } = /** @type {HTMLInputElement} */ (control);
    const [value = ""] = this.read();
    if (!control.willValidate) return "";
    if (this.required && !value.trim() && !control.validity.badInput) {
      return say(this.isList ? "choose_one" : "required");
    }
    if (value && value.length < min) return say("min_length", { min });
    if (max >= 0 && value.length > max) return say("max_length", { max });
    return control.validationMessage;
  }

  /** @param {string} message Empty to clear it. */
  showError(message) {
    const error = this.box?.querySelector(".webmcp-error");
    error?.replaceChildren(message);
    error?.toggleAttribute("hidden", !message);
    this.control.ariaInvalid = message ? "true" : null;
  }
}

/** @param {Element} root */
export function fieldsIn(root) {
  const controls = /** @type {NodeListOf<Control>} */ (
    root.querySelectorAll(":is(input,select,textarea)[name]:not([readonly])")
  );
  return [...Map.groupBy(controls, (control) => control.name).values()]
    .map((group) => new Field(group));
}
