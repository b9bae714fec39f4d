// Tells whether the person is busy. Someone who types, or is in the middle of a click, has not read a
// call that arrives meanwhile. It must not take their focus, and their next keys must not confirm it.

/** A person who stops for this long has looked up. */
const PAUSE_MS = 2000;

let lastKeyAt = -Infinity;
let isPointerDown = false;
addEventListener("keydown", () => lastKeyAt = performance.now(), true);
addEventListener("pointerdown", () => lastKeyAt = -Infinity, true);
// A list or a menu that opens under the pointer takes its `pointerup`, so a move counts too.
for (const type of ["pointerdown", "pointerup", "pointercancel", "pointermove"]) {
  addEventListener(type, (event) => isPointerDown = !!Reflect.get(event, "buttons"), true);
}

/** @type {Element | false} `:focus-visible` stops matching while the window has no focus. */
let reachedByKeys = false;
addEventListener("focusin", () => {
  const focused = focusedElement();
  reachedByKeys = focused.matches(":focus-visible") && focused.tabIndex >= 0 && focused;
}, true);

/** @type {Element | null} The submit button that the pointer has moved to, and has not clicked. */
export let aimedAt = null;
for (const type of ["pointermove", "pointerout", "click"]) {
  addEventListener(type, ({ target }) => {
    const isMove = type === "pointermove" && target instanceof Element;
    aimedAt = isMove ? target.closest("[type=submit]") : null;
  }, true);
}

/** Unlike `document.activeElement`, it may be inside a shadow root. */
export function focusedElement() {
  let focused = document.activeElement ?? document.documentElement;
  while (focused.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return /** @type {HTMLElement} */ (focused);
}

/** Whether the focus is in something that takes typing. */
export function isInTextBox() {
  const focused = focusedElement();
  return focused.isContentEditable ||
    focused.matches("textarea,select,iframe,input:not([type=submit],[type=button])");
}

/** Whether the person's next key or click is meant for where they are now. */
export const isBusy = () =>
  isPointerDown || !!aimedAt || isInTextBox() || reachedByKeys === focusedElement();

/**
 * Whatever a change does to the page's height, the place where the person is busy stays put.
 * @param {() => void} change
 */
export function keepingPlace(change) {
  const place = isBusy() && (aimedAt ?? focusedElement());
  if (!place || place === document.body) return change();
  const { top } = place.getBoundingClientRect();
  change();
  const shift = place.checkVisibility() && place.getBoundingClientRect().top - top;
  if (shift) scrollBy({ top: shift, behavior: "instant" });
}

/**
 * What the person had begun when a call came or went: typing, or a click on a submit button. A
 * pause, a new click or Shift+Tab ends it.
 */
export class TypingRun {
  isOn = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #onEnd;
  /** The next click belongs to the run, whichever button the page may have moved under it. */
  #isAiming = false;

  /** @param {() => void} onEnd */
  constructor(onEnd) {
    this.#onEnd = onEnd;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    addEventListener("pointerdown", () => this.#isAiming || this.end(), { signal, capture: true });
    addEventListener("click", () => this.#isAiming = false, { signal, capture: true });
    addEventListener("keydown", ({ key, shiftKey }) => {
      if (key === "Tab" && shiftKey) this.end();
      if (this.isOn) this.#goOn();
    }, { signal, capture: true });
  }

  start() {
    this.#isAiming = !!aimedAt;
    const hasJustTyped = performance.now() - lastKeyAt < PAUSE_MS;
    if (hasJustTyped || isBusy()) this.#goOn();
  }

  end() {
    if (!this.isOn) return;
    this.isOn = false;
    this.#onEnd();
  }

  #goOn() {
    this.isOn = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.end(), PAUSE_MS);
  }
}
