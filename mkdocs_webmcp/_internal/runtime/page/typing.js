// Tells whether the person is busy. Someone who types, or is in the middle of a click, has not read a
// call that arrives meanwhile. It must not take their focus, and their next keys must not confirm it.

/** A person who stops for this long has looked up. */
const PAUSE_MS = 2000;

let lastKeyAt = -Infinity;
let isPointerDown = false;
addEventListener("keydown", () => lastKeyAt = performance.now(), true);
addEventListener("pointerdown", () => {
  isPointerDown = true;
  lastKeyAt = -Infinity;
}, true);
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => isPointerDown = false, true);
}

/** @type {Element | false} `:focus-visible` stops matching while the window has no focus. */
let reachedByKeys = false;
addEventListener("focusin", () => {
  const focused = focusedElement();
  reachedByKeys = focused.matches(":focus-visible") && focused.tabIndex >= 0 && focused;
}, true);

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
export const isBusy = () => isPointerDown || isInTextBox() || reachedByKeys === focusedElement();

/** A run of typing that began before a call. A pause, a click or Shift+Tab ends it. */
export class TypingRun {
  isOn = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #onEnd;

  /** @param {() => void} onEnd */
  constructor(onEnd) {
    this.#onEnd = onEnd;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    addEventListener("pointerdown", () => this.end(), { signal, capture: true });
    addEventListener("keydown", ({ key, shiftKey }) => {
      if (key === "Tab" && shiftKey) this.end();
      if (this.isOn) this.#goOn();
    }, { signal, capture: true });
  }

  /** A call has come. */
  start() {
    const hasJustTyped = performance.now() - lastKeyAt < PAUSE_MS;
    if (hasJustTyped || isPointerDown || isInTextBox()) this.#goOn();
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
