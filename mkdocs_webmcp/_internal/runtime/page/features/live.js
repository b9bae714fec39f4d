// Keeps the result in step with the person's choices. An agent's calls go through the controller.

/** @import { Entries } from "../../types.d.ts" */
/** @import { Drawn } from "../types.d.ts" */
/** @import { WebMCPForm } from "../form.js" */
/** @import { ActiveFeatures } from "./start.js" */

import { isFailure } from "../../core/answer.js";
import { activeEntries } from "../../core/dependencies.js";
import { valuesOf } from "../../core/values.js";
import { element } from "../element.js";

/** @typedef {(sent: Entries, outdated: AbortSignal) => Drawn | Promise<Drawn>} Compute */

/** Long enough for the next key. */
const PAUSE_BEFORE_SPEAKING_MS = 800;
const PAUSE_BEFORE_ASKING_MS = 150;
/** A quicker result takes the old one's place with no blink between them. */
const STALE_RESULT_MS = 120;
const LONGEST_SPOKEN_TEXT = 200;

/**
 * @param {WebMCPForm} host
 * @param {ActiveFeatures} features
 * @param {Compute} compute
 * @returns {() => void} To be called after each change.
 */
export function followChanges(host, { standings }, compute) {
  const { config, say, specs, status } = host;
  const result = host.find(".webmcp-result");
  const spoken = element("div", [], { className: "webmcp-spoken", ariaLive: "polite" });
  let latest = new AbortController();
  /** A template costs nothing. The others fetch, and so wait until someone may look. */
  let isWanted = config.kind === "template";
  let isUsed = false;

  /** @type {(action: () => void, delay: number) => void} */
  const unlessOutdated = (action, delay) => {
    const { signal } = latest;
    setTimeout(() => signal.aborted || action(), delay);
  };

  /** @type {(nodes: Node[], words?: string, state?: string) => void} */
  const draw = (nodes, words = "", state = "") => {
    host.dataset.state = state;
    status.textContent = "";
    result.replaceChildren(...nodes);
    result.inert = false;
    if (isUsed) unlessOutdated(() => spoken.textContent = words, PAUSE_BEFORE_SPEAKING_MS);
  };
  /** @type {(text: string, state?: string) => void} */
  const drawText = (text, state) =>
    draw([element("p", [text], { className: "webmcp-instead" })], text, state);

  /** @returns {Promise<string | undefined>} What keeps the values from being used. */
  async function obstacle() {
    const missing = [];
    for (const [index, { field, isActive, entry }] of standings().entries()) {
      if (!isActive) continue;
      const { label, required, pattern, minlength, maxlength, type } = field;
      const isFilled = !!String(entry).trim();
      // Most pickers have only choices, and never need the checks.
      const hasRules = pattern || minlength || maxlength ||
        !/text|search|select|radio|check/.test(type);
      let problem = host.fields[index].control.validity.badInput && say("incomplete");
      if (!problem && isFilled && hasRules) {
        const failure = await host.load(
          import.meta.resolve("./check-value.js"),
          (problemWith) => problem = problemWith(field, entry, say),
        );
        if (failure) return failure.error;
      }
      if (problem) return `${label}: ${problem}`;
      if (required && !isFilled) missing.push(label);
    }
    return missing[0] && say("missing", { fields: missing.join(", ") });
  }

  async function run() {
    const { signal } = latest;
    const sent = activeEntries(standings());
    const reason = await obstacle();
    if (signal.aborted) return;
    // So that the data is ready by the first keystroke in a required field.
    if (reason && config.kind === "lookup") compute(sent, signal);
    if (reason) return drawText(reason);

    const detail = { agentInvoked: false, values: valuesOf(specs, sent) };
    host.emit("submitted", detail);
    const { answer, message, nodes = [], summary } = await compute(sent, signal);
    if (signal.aborted) return;
    if (isFailure(answer)) drawText(message ?? answer.error, "error");
    else {
      const text = nodes[0]?.firstChild?.textContent ?? "";
      const isShort = config.kind !== "lookup" && text.length <= LONGEST_SPOKEN_TEXT;
      draw(nodes, isShort ? text : summary ?? say("ready"), "success");
    }
    host.emit("result", { ...detail, answer });
  }

  function refresh() {
    if (!isWanted) return;
    latest.abort();
    latest = new AbortController();
    result.inert = true;
    unlessOutdated(
      () => result.inert && draw([element("p", [say("working")], { className: "webmcp-instead" })]),
      STALE_RESULT_MS,
    );
    if (isUsed && /handler|search/.test(config.kind)) unlessOutdated(run, PAUSE_BEFORE_ASKING_MS);
    else run();
  }

  host.append(spoken);
  const viewport = new IntersectionObserver((seen) => {
    if (isWanted || !seen.some(({ isIntersecting }) => isIntersecting)) return;
    isWanted = true;
    // An agent's call may be what brought the form into view.
    if (!host.dataset.state) refresh();
  });
  viewport.observe(host);
  host.addEventListener("input", ({ target }) => {
    if (host.isWriting) return;
    isWanted = isUsed = true;
    // Half a number or date changes no value, and yet the result is no longer true.
    if (/** @type {HTMLInputElement} */ (target).value === "") refresh();
  }, true);
  // There is nothing to submit. After a failure, Enter tries again.
  host.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    refresh();
  });

  const offerOwnResult = () => {
    const button = element("button", [say("my_result")], { type: "button" });
    button.onclick = () => {
      status.focus();
      isWanted = true;
      refresh();
    };
    status.append(button);
  };
  host.addEventListener("webmcp:activated", () => {
    latest.abort();
    if (result.inert) draw([]);
  });
  host.addEventListener("webmcp:cancelled", offerOwnResult);
  host.addEventListener("webmcp:result", (event) => {
    const { agentInvoked } = /** @type {CustomEvent} */ (event).detail;
    if (agentInvoked && status.textContent && !status.children[0]) offerOwnResult();
  });
  return refresh;
}
