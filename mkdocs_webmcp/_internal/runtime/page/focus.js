/** @import { WebMCPForm } from "./form.js" */

/**
 * A shadow root counts, since it hides which of its controls has the focus.
 * @param {EventTarget | null} focused
 * @returns {focused is HTMLElement}
 */
export const isForTyping = (focused) =>
  focused instanceof HTMLElement &&
  (focused.isContentEditable || !!focused.shadowRoot ||
    focused.matches("textarea,select,iframe,input:not([type=submit],[type=button])"));

/**
 * When a call comes, the person's next Space or Enter is not meant for it.
 * @param {WebMCPForm} host
 * @param {EventTarget | null} focused Where they were before the browser moved the focus.
 * @returns {boolean} Whether they are left to type on.
 */
export function guardFocus(host, focused) {
  const needsConfirming = !host.config.autosubmit;
  const goesOnTyping = isForTyping(focused) && !(needsConfirming && host.contains(focused));
  if (goesOnTyping && focused !== document.activeElement) focused.focus();
  if (needsConfirming && !goesOnTyping || document.activeElement === host.button) {
    host.status.focus();
  }
  return goesOnTyping;
}
