// What a form tells the person, besides what its fields hold. `page/view.js` draws it.

/** @import { Entries, Entry, FieldSpec, Job, Look, Note, Outcome, Say } from "../types.d.ts" */

import { isFailure } from "./answer.js";

export class Display {
  /** @type {Look} */
  look = "";
  /** The text of the notice. */
  notice = "";
  /** @type {Note} */
  note = { text: "" };
  /** @type {Map<string, string>} A message for each faulty field. */
  faults = new Map();
  /** @type {Outcome | undefined} The success that is on view. */
  result;
  /** @type {Entries | undefined} What that was made from. */
  source;
  /** @type {Outcome | undefined} The failure that is on view. */
  failure;
  /** The notice has moved on from the receipt that is still on view. */
  isEarlier = false;
  /** What a live form says where it has no result. */
  instead = "";
  /** A live form's result is about to be replaced. */
  isStale = false;
  #say;

  /** @param {Say} say */
  constructor(say) {
    this.#say = say;
  }

  /**
   * Changes the notice alone.
   * @param {Look} look
   */
  tell(look, notice = "") {
    this.look = look;
    this.notice = notice;
    this.isEarlier = !!this.result?.isReceipt;
  }

  /**
   * Changes the notice, and takes away whatever else was shown, apart from a receipt.
   * @param {Look} look
   * @param {string} [notice]
   */
  replace(look, notice) {
    if (!this.result?.isReceipt) this.result = undefined;
    this.tell(look, notice);
    this.faults.clear();
    this.failure = undefined;
    this.instead = "";
    this.isStale = false;
  }

  /**
   * @param {string} text
   * @param {Look} look
   */
  putInstead(text, look = "") {
    this.replace(look);
    this.instead = text;
  }

  /**
   * @param {Outcome} outcome
   * @param {Job} job
   */
  show(outcome, { by, entries }) {
    const { answer } = outcome;
    if (!isFailure(answer)) {
      this.replace("success", outcome.message);
      this.result = outcome;
      this.source = entries;
      this.isEarlier = false;
      return;
    }
    const message = outcome.message ?? answer.error;
    // After an autosubmit call the fields hold the person's values, and not the faulty ones.
    const ofAgent = `${this.#say("agent_failed")} ${answer.fields ? "" : message}`.trim();
    if (by === "live") this.putInstead(message, "error");
    else this.replace("error", by === "agent" ? ofAgent : message);
    this.failure = outcome;
    if (by === "person") this.faults = new Map(Object.entries(answer.fields ?? {}));
  }

  /**
   * Says why a live form has no result: its first wrong value, or else all that are missing.
   * @param {Map<string, string>} problems
   * @param {FieldSpec[]} fields
   * @param {Entries} sent
   */
  explain(problems, fields, sent) {
    const faulty = fields.filter(({ name }) => problems.has(name));
    const wrong = faulty.find(({ name }) =>
      String(sent.get(name)).trim() || problems.get(name) === this.#say("incomplete")
    );
    this.putInstead(
      wrong
        ? `${wrong.label}: ${problems.get(wrong.name)}`
        : this.#say("missing", { fields: faulty.map(({ label }) => label).join(", ") }),
    );
  }

  /**
   * A change takes a field's mark away, unless the text is too long. The browser would have cut it.
   * @param {FieldSpec} field
   * @param {Entry} entry
   */
  markLength({ name, maxlength: max }, [text = ""] = []) {
    if (String(text).length > Number(max)) this.faults.set(name, this.#say("max_length", { max }));
    else this.faults.delete(name);
  }

  /**
   * Takes away what was built from the fields. A receipt, and the failure of a write, stay true.
   * @param {boolean} isReadOnly
   */
  outdate(isReadOnly) {
    if (!this.result?.isReceipt) this.result = undefined;
    const { look, result } = this;
    if (look === "error" && isReadOnly || look === "success" && !result) this.tell("");
  }
}
