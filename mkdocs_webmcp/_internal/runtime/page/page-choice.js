// The one owner of a page's choice. It ranks labels, and each set of content tabs and each linked
// field shows the highest that it has. So no two of them can disagree, whichever came first.

/** @import { FieldSpec } from "../types.d.ts" */
/** @import { Controller } from "./controller.js" */
/** @import { Origins } from "./types.d.ts" */

import { captionOf, isList } from "../core/values.js";
import { areLinked, openTab, tabsAround } from "./tabs.js";

/** @typedef {{ label: string, node: Element, input: HTMLInputElement, set: Element }} Tab */

/** What may speak for a label as a page opens. Each link and each choice ranks above all before. */
const RANKS = { open: 0, default: 1, detected: 2, remembered: 3 };
let latest = RANKS.remembered;
/** @type {Map<string, number>} */
const ranks = new Map();
/** @type {Set<LinkedField>} */
const fields = new Set();
/** While true, the tabs' change events are our own. */
let isShowing = false;
/** The fields' page. Instant navigation changes the address before it changes the content. */
let path = "";

const [arrival] = /** @type {(PerformanceNavigationTiming | undefined)[]} */ (
  performance.getEntriesByType("navigation")
);
const firstUrl = new URL(arrival?.name || location.href);
/** Whether the reader has come by Back or a reload, and not by a link. */
let isReturn = arrival?.type !== "navigate" && firstUrl.pathname === location.pathname;
/** Material clicks the tab of a fragment some time after it has read it, even on another page. */
const pastFragments = new Set([firstUrl.hash]);

/**
 * The labels that name the same system rank right below it, for the sets that lack this one.
 * @param {string} label
 * @param {number} rank
 */
function raise(label, rank = ++latest) {
  /** @type {(each: string, to: number) => unknown} */
  const lift = (each, to) => ranks.set(each, Math.max(to, ranks.get(each) ?? to));
  lift(label, rank);
  for (const labels of [...fields].flatMap(({ namesakes }) => namesakes)) {
    if (labels.includes(label)) labels.forEach((each, at) => lift(each, rank - (at + 1) / 1000));
  }
}

/** @param {(string | undefined)[]} labels */
const highest = (labels) =>
  [...ranks].sort((one, other) => other[1] - one[1]).find(([it]) => labels.includes(it))?.[0];

/**
 * @param {Element} set
 * @returns {Tab[]}
 */
const tabsOf = (set) =>
  [...set.querySelectorAll(":scope>label,:scope>.tabbed-labels>label")].map((node) => {
    const input = /** @type {HTMLInputElement} */ (Reflect.get(node, "control"));
    // A tab that shows only an icon is linked to no other.
    return { label: node.textContent.replace(/\s+/g, " ").trim() || input.id, node, input, set };
  });

/** @param {Tab[]} tabs */
const labelsOf = (tabs) => tabs.map(({ label }) => label);

/** @param {string} label */
const fieldsHaving = (label) => [...fields].filter(({ labels }) => labels.includes(label));

/** The page's sets that have an option of some field. */
const linkedSets = () =>
  [...document.querySelectorAll(".tabbed-set")].map(tabsOf)
    .filter((tabs) => tabs.some(({ label }) => fieldsHaving(label)[0]));

/** @param {EventTarget | null} input */
const linkedTab = (input) =>
  input instanceof HTMLInputElement && input.matches(".tabbed-set>*")
    ? linkedSets().flat().find((tab) => tab.input === input)
    : undefined;

/** The labels of the tab that the address names, after those of the tabs around it. */
function labelsInAddress() {
  const named = document.getElementById(location.hash.slice(1));
  const inputs = named?.matches(".tabbed-set>input") ? [...tabsAround(named), named] : [];
  return inputs.flatMap((input) => linkedTab(input)?.label ?? []);
}

/** @param {string[]} chosen The labels that the reader has just chosen, which fields may remember. */
function show(chosen = []) {
  if (isShowing) return;
  isShowing = true;
  const sets = linkedSets();
  // Where nothing else speaks, the first set that the reader sees leads.
  for (const tabs of [...sets.filter(([{ set }]) => set.checkVisibility()), ...sets]) {
    const open = tabs.find(({ input }) => input.checked);
    if (open && !highest(labelsOf(tabs))) raise(open.label, RANKS.open);
  }
  // The fields go first, since their conditions may move other choices.
  for (const field of fields) {
    const { labels, isChoice } = field;
    const offered = sets.map(labelsOf).filter((some) => some.some((it) => labels.includes(it)));
    // A picker's value may be sent somewhere, so it takes no tab that merely happens to be open.
    const fitting = offered.flat()
      .filter((it) => isChoice || labels.includes(it) && Number(ranks.get(it)) > RANKS.open);
    const label = highest([...fitting, field.label]);
    if (label) {
      field.show(label, chosen.includes(label), Number(ranks.get(label)) <= RANKS.remembered);
    }
  }
  for (const tabs of sets) {
    const label = highest(labelsOf(tabs));
    const wanted = tabs.filter((tab) => tab.label === label);
    if (wanted[0] && !wanted.some(({ input }) => input.checked)) {
      // This mark tells Material that the reader has not clicked this very tab.
      wanted[0].node.setAttribute("data-md-switching", "");
      openTab(wanted[0].input);
    }
    for (const { input } of tabs) {
      // After Back, the browser would otherwise restore each set by itself.
      input.autocomplete = "off";
      // WebKit then resets the input to its default, so the default has to be what is shown.
      input.defaultChecked = input.checked;
    }
  }
  correctAddress(sets);
  isShowing = false;
}

/**
 * An address that names a tab that has lost would undo the reader's choice at the next reload.
 * @param {Tab[][]} sets
 */
function correctAddress(sets) {
  const groups = [...sets.map(labelsOf), ...[...fields].map(({ labels }) => labels)];
  const [winner] = labelsInAddress().flatMap((label) =>
    groups.filter((group) => group.includes(label)).map(highest).filter((it) => it !== label)
  );
  if (!winner) return;
  const tab = sets.flat().find(({ label, set }) => label === winner && set.checkVisibility());
  history.replaceState(
    history.state,
    "",
    location.href.split("#")[0] + (tab ? `#${tab.input.id}` : ""),
  );
}

/**
 * Tabs further up may change their height. What the reader has just used stays where it is.
 * @param {Element} used
 * @param {string[]} [chosen]
 */
function showKeeping(used, chosen) {
  const { top } = used.getBoundingClientRect();
  show(chosen);
  scrollBy({ top: used.getBoundingClientRect().top - top, behavior: "instant" });
}

/** @param {string[]} labels A link to a tab counts as a click on it. */
function choose(labels) {
  for (const label of labels) raise(label);
  show(labels);
}

/** @param {EventTarget | null} input */
function followIfOpen(input) {
  const tab = !isShowing && linkedTab(input);
  if (!tab || !tab.input.checked) return;
  raise(tab.label);
  showKeeping(tab.set, [tab.label]);
}

addEventListener("change", ({ target }) => followIfOpen(target));

// The next two listeners capture, so that they run before the theme's own.
addEventListener("click", (event) => {
  const fragment = `#${linkedTab(event.target)?.input.id}`;
  if (event.isTrusted) {
    isReturn = false;
    // A click on an open tab changes no input, and yet it is a choice.
    followIfOpen(/** @type {Element} */ (event.target).closest("label")?.control ?? null);
  } else if (pastFragments.has(fragment) && fragment !== location.hash) event.preventDefault();
}, true);
addEventListener("popstate", ({ state }) => {
  isReturn = true;
  pastFragments.add(location.hash);
  // An entry that a link has just added has no state yet.
  if (location.pathname === path) choose(state ? [] : labelsInAddress());
}, true);

// After instant navigation, Material opens tabs of its own choice, and fires no event at them.
Reflect.get(globalThis, "document$")?.subscribe(() => show());

/** A form's field whose options are the labels of content tabs. */
class LinkedField {
  #controller;
  #field;
  /** The label that it was last seen to hold. Any other is a new choice. */
  #known;
  /** A field may have to move away from a label, and is then not asked for it again. */
  #asked;
  #isFollowing = false;
  /** @type {(() => void) | undefined} The field follows once an agent's values have gone. */
  #postponed;

  /**
   * @param {Controller} controller
   * @param {FieldSpec} field
   * @param {AbortSignal} signal
   */
  constructor(controller, field, signal) {
    const { changes, config: { features }, host } = this.#controller = controller;
    this.#field = field;
    this.labels = (field.options ?? []).map((option) => option && captionOf(field, option));
    /** The groups of labels that name one system, such as "Linux" and "Unix". */
    this.namesakes = features?.namesakes?.[field.name] ?? [];
    /** It is a section's, and only says which tab is open. */
    this.isChoice = features?.choices?.includes(field.name);
    this.remembers = features?.remember?.includes(field.name) || areLinked();
    this.#known = this.#asked = this.label;
    changes.addEventListener("drawn", () => this.#notice(), { signal });
    // A click on what is chosen already changes no field, and yet other tabs may be open.
    host.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === field.name) this.#lead();
    }, { signal });
  }

  /** That of the person's own choice. An agent's value moves no tab. */
  get label() {
    const { name, initial } = this.#field;
    const [value] = this.#controller.call.layers.draft.get(name) ?? initial;
    return value ? captionOf(this.#field, value) : undefined;
  }

  /**
   * @param {string} label If it is no option, the field is emptied.
   * @param {boolean} isChosen
   * @param {boolean} isAtStart The reader has done nothing yet.
   */
  show(label, isChosen, isAtStart) {
    const controller = this.#controller;
    const isBusy = controller.call.layers.call.size;
    this.#postponed = isBusy ? () => this.show(label, isChosen, isAtStart) : undefined;
    if (isBusy || label === this.#asked && !isChosen) return;
    const option = this.#field.options?.[this.labels.indexOf(label)];
    const changes = new Map([[this.#field.name, option ? [option] : []]]);
    this.#isFollowing = true;
    if (isAtStart) controller.call.change(changes);
    else controller.change(changes, isChosen && !!option);
    this.#isFollowing = false;
    this.#asked = label;
    this.#known = this.label;
  }

  #notice() {
    if (this.#isFollowing) return;
    if (this.label !== this.#known) this.#lead();
    else this.#postponed?.();
  }

  #lead() {
    const label = this.#known = this.#asked = this.label;
    if (label) raise(label);
    showKeeping(this.#controller.host);
  }
}

/**
 * @param {Controller} controller
 * @param {AbortSignal} signal Aborts when the form leaves the page.
 * @param {Origins} origins
 */
export function linkToTabs(controller, signal, origins) {
  const { choices = [], remember = [] } = controller.config.features ?? {};
  if (!fields.size) ranks.clear();
  path = location.pathname;
  pastFragments.add(location.hash);
  for (const spec of controller.specs) {
    const followsTheme = remember.includes(spec.name) && spec.options && !isList(spec) &&
      areLinked();
    if (!choices.includes(spec.name) && !followsTheme) continue;
    const field = new LinkedField(controller, spec, signal);
    fields.add(field);
    signal.addEventListener("abort", () => fields.delete(field));
    const origin = origins.get(spec.name) ?? (controller.isUsed ? "given" : "default");
    if (field.label) raise(field.label, origin === "given" ? ++latest : RANKS[origin]);
  }
  // On a return, a field that remembers knows better than the address what was chosen last.
  /** @param {string} label */
  const counts = (label) => !isReturn || !fieldsHaving(label).some(({ remembers }) => remembers);
  choose(labelsInAddress().filter(counts));
}
