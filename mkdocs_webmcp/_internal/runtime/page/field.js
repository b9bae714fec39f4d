/** @import { Control, Entry, FieldSpec } from "../types.d.ts" */

import { isSame } from "../core/values.js";

const LIMITS = ["min", "max", "step", "minlength", "maxlength", "pattern"];
const READINGS = ["value", "valueAsNumber", "valueAsDate", "selectedIndex", "selectedOptions"];

/** The controls that share a name, read and written as one entry. */
export class Field {
  /** @type {[value: string, start: number | null, end: number | null] | undefined} */
  #caret;
  /** The person has used it since the page was opened. */
  isTouched = false;
  /** @type {Entry | undefined} What it reads as, if that is not what it shows: see `lend`. */
  #lent;
  /** It would show an agent's write: see `mark` in `native.js`. */
  isMarked = false;

  /** @param {Control[]} controls */
  constructor(controls) {
    const control = /** @type {HTMLInputElement} */ (controls[0]);
    const box = control.closest(".webmcp-field");
    const isSelect = control instanceof HTMLSelectElement;
    const isGroup = /radio|checkbox/.test(control.type);
    const isOneOfBoxes = control.matches("[type=checkbox][value]");
    // The attribute comes first, since a browser that lacks a type calls it text.
    const ownType = control.getAttribute("type") ?? control.type;
    const type = isSelect ? "select" : isOneOfBoxes ? "checkboxes" : ownType;
    this.controls = controls;
    this.control = control;
    this.box = box;
    this.name = control.name;
    /** The property, and the attribute, that marks a choice. */
    this.on = isSelect ? "selected" : "checked";
    /** @type {(HTMLOptionElement | HTMLInputElement)[] | undefined} */
    this.choices = isGroup ? /** @type {HTMLInputElement[]} */ (controls) : undefined;
    if (isSelect) this.choices = [...control.options];

    // Through a copy, so that the default of a range or colour is the one that the browser picks.
    const copy = /** @type {HTMLInputElement} */ (control.cloneNode(true));
    if (!this.choices) copy.value = copy.defaultValue;
    const initial = (this.choices?.filter((choice) => choice.hasAttribute(this.on)) ?? [copy])
      .map((part) => part.value).filter(Boolean);
    /** @param {Element | null | undefined} node */
    const textIn = (node) => node?.textContent?.trim();
    const options = type === "checkbox" ? undefined : this.choices;
    /** @type {FieldSpec} */
    this.spec = {
      ...Object.fromEntries(
        LIMITS.map((name) => [name, control.getAttribute(name)]).filter((pair) => pair[1]),
      ),
      name: control.name,
      type,
      label: textIn(box?.querySelector(".webmcp-label")) ?? control.name,
      help: textIn(box?.querySelector(".webmcp-help")),
      required: control.required || box?.hasAttribute("data-required"),
      multiple: control.multiple,
      forAgents: control.hasAttribute("hidden"),
      options: options?.map((choice) => choice.value),
      captions: options?.map((choice) => textIn(isSelect ? choice : choice.closest("label")) ?? ""),
      // A hidden value is the page's own, and its scripts may change it.
      get initial() {
        return type === "hidden" ? [control.value].filter(Boolean) : initial;
      },
    };
    /** @type {Entry} What the call last knew the field to hold. */
    this.known = initial;
    // A select without a blank option starts on its first, which nobody chose.
    if (isSelect && control.selectedIndex === 0 && !initial[0] && !control.multiple) this.write([]);
    // The browser would cut pasted text without a word. Our own check says that it is too long.
    control.removeAttribute("maxlength");
    for (const type of ["keyup", "click", "beforeinput"]) {
      (box ?? control).addEventListener(type, () => {
        this.isTouched = true;
        this.rememberCaret();
      });
    }
    control.addEventListener("selectionchange", () => this.rememberCaret());
  }

  get chosen() {
    return this.choices?.filter((choice) => Reflect.get(choice, this.on));
  }

  /** @returns {Entry} */
  read() {
    const { files } = this.control;
    if (files) return [...files];
    return this.#lent ?? (this.chosen ?? [this.control]).map((part) => part.value).filter(Boolean);
  }

  /** @param {Entry} entry */
  write(entry) {
    const { control, choices } = this;
    for (const key of this.#lent ? READINGS : []) Reflect.deleteProperty(control, key);
    this.#lent = undefined;
    this.isMarked = false;
    if (isSame(entry, this.read())) return;
    if (choices && control.type !== "select-one") {
      for (const choice of choices) Reflect.set(choice, this.on, entry.includes(choice.value));
    } else if (control.files) {
      const transfer = new DataTransfer();
      for (const file of entry) transfer.items.add(/** @type {File} */ (file));
      control.files = transfer.files;
    } else {
      const [value, start, end] = this.#caret ?? [];
      // A select with no option of this value is left with nothing chosen.
      control.value = String(entry[0] ?? "");
      if (value === control.value && start != null) control.setSelectionRange(start, end ?? start);
    }
  }

  /**
   * Holds an autosubmit call's value for one submit event. To write it over the person's work would
   * lose what no value holds: a composition, half a date, the steps to undo, the place in an open
   * list. So such a field keeps what it shows, and only reads as the call's value, until `write`.
   * @param {Entry} entry
   */
  lend(entry) {
    const { control } = this;
    const isInUse = this.isTouched || control === document.activeElement;
    if (!isInUse || /radio|checkbox|file/.test(control.type)) return this.write(entry);
    const copy = /** @type {HTMLInputElement} */ (control.cloneNode(true));
    new Field([copy]).write(entry);
    this.#lent = entry;
    for (const key of READINGS.filter((key) => key in control)) {
      Object.defineProperty(control, key, {
        get: () => Reflect.get(copy, key),
        set: (value) => Reflect.set(copy, key, value),
        configurable: true,
      });
    }
  }

  /** @param {Entry} entry What the field holds now. Its mark was made for another value. */
  know(entry) {
    this.known = entry;
    this.isMarked = false;
  }

  /** So that the person can go on typing where they were, once their text is back. */
  rememberCaret() {
    const { value, selectionStart, selectionEnd } = this.control;
    this.#caret = [value, selectionStart, selectionEnd];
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
