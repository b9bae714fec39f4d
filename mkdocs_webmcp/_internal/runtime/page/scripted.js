// Calls a form as a browser with declarative WebMCP would: fill, validate, highlight, wait.
// The messages about arguments are for the agent alone, and in English, as the browser's are.

/** @import { Failure, Values } from "../types.d.ts" */
/** @import { Field } from "./field.js" */
/** @import { WebMCPForm } from "./form.js" */

import { markAsAgents } from "./webmcp.js";
import { failure } from "./run.js";

/**
 * Ends the call that waits for the person.
 * @type {WeakMap<WebMCPForm, (answer: unknown) => void>}
 */
const waiting = new WeakMap();

/**
 * @param {Field} field
 * @param {unknown} argument
 * @returns {string[] | string} The values to write, or what is wrong with the argument.
 */
function valuesFor(field, argument) {
  const options = field.choices?.map((choice) => choice.value);
  if (Array.isArray(argument) !== field.isList) {
    return field.isList ? "Pass a list." : "Pass one value.";
  }
  const items = [argument].flat();
  if (items.some((item) => typeof item === "object")) return "Pass text, a number or a boolean.";
  const values = items.map(String);
  if (field.type === "checkbox" && !field.isList) {
    if (!/^(true|false|1|0)$/.test(values[0])) return "Pass true or false.";
    return /true|1/.test(values[0]) ? [field.control.value] : [];
  }
  if (options && values.some((value) => !options.includes(value))) {
    return `Choose from: ${options.join(", ")}.`;
  }
  // A control drops what it cannot parse, or puts its own default in its place.
  const copy = /** @type {HTMLInputElement} */ (field.control.cloneNode());
  if (/number|date|time|month|week|range|color/.test(field.type) && values[0]) {
    if (field.type === "range") copy.type = "number";
    copy.value = values[0];
    if (!copy.value || (field.type === "color" && copy.value !== values[0].toLowerCase())) {
      return `This is not a valid ${copy.type}.`;
    }
  }
  return values.filter(Boolean);
}

/**
 * Writes the arguments into the form, or nothing if any is unusable.
 * @param {WebMCPForm} element
 * @param {Values} input
 * @returns {Failure | undefined}
 */
export function fill(element, input) {
  const parameters = element.fields.filter((field) => !/hidden|file/.test(field.type));
  const given = new Map();
  /** @type {[string, string][]} */
  const problems = [];
  for (const [name, argument] of Object.entries(input)) {
    const field = parameters.find((field) => field.name === name);
    const values = field ? valuesFor(field, argument) : "There is no such parameter.";
    if (typeof values === "string") problems.push([name, values]);
    else given.set(field, values);
  }
  if (problems.length) return failure(element.say("invalid"), problems);

  for (const field of parameters) {
    const values = given.get(field) ?? element.draft.base(field);
    if (field.holds(values)) continue;
    field.write(values);
    for (const type of ["input", "change"]) {
      field.control.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }
}

/**
 * @param {WebMCPForm} element
 * @param {Values} input
 * @param {AbortSignal} [signal]
 * @returns {Promise<unknown>} The answer. It never rejects.
 */
export function call(element, input, signal) {
  const { autosubmit } = element.config;
  return new Promise((resolve) => {
    const withdrawn = failure(element.say("cancelled"));
    if (signal?.aborted) return resolve(withdrawn);
    if (element.working && !autosubmit) {
      return resolve(failure("The form is still sending. Call again when it has answered."));
    }
    const unusable = fill(element, input);
    if (unusable) return resolve(unusable);
    waiting.get(element)?.(failure("A newer call replaced this one. Nothing was sent."));

    const open = new AbortController();
    const id = String(Number(element.dataset.agent ?? 0) + 1);
    const isLatest = () => element.dataset.agent === id;
    /** @param {unknown} answer */
    const finish = (answer) => {
      if (open.signal.aborted) return;
      open.abort();
      if (isLatest()) delete element.dataset.agent;
      resolve(answer);
    };
    /** @type {(target: EventTarget | undefined, type: string, listener: EventListener) => void} */
    const on = (target, type, listener) =>
      target?.addEventListener(type, listener, { capture: true, signal: open.signal });

    on(globalThis, "submit", (event) => {
      if (event.target !== element.form || waiting.get(element) !== finish) return;
      waiting.delete(element);
      let answered = false;
      markAsAgents(event, (answer) => {
        answered = true;
        Promise.resolve(answer).then(finish, (reason) => finish(failure(String(reason))));
      });
      setTimeout(() =>
        answered || finish(failure("The page took the submit, but gave no answer."))
      );
    });
    // `respondWith` never hears of a call that a newer one overtook. The result event does.
    /** @type {Values | undefined} */
    let sent;
    on(element, "webmcp:submitted", (event) => sent ??= Object(event).detail.values);
    on(element, "webmcp:result", (event) => {
      const { values, answer } = Object(event).detail;
      if (sent && values === sent) finish(answer);
    });
    on(signal, "abort", () => {
      if (isLatest()) element.cancelled();
      finish(withdrawn);
    });
    on(element.presence.signal, "abort", () => sent || finish(withdrawn));

    waiting.set(element, finish);
    element.dataset.agent = id;
    if (autosubmit) HTMLFormElement.prototype.requestSubmit.call(element.form);
    else element.activated();
  });
}
