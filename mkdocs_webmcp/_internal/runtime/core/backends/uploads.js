// A form service drops a file too many without a word, and refuses a large one only after the upload.

/** @import { Context, Problems, Values } from "../../types.d.ts" */

import { Refusal } from "../answer.js";

/**
 * @typedef {{ megabytes: number, isPerField: boolean }} UploadLimits The size of all files together,
 *   and whether it takes one file for each field, or one in all.
 */

/**
 * @param {UploadLimits} limits
 * @param {Values} values
 * @param {Context} context
 */
export function checkUploads({ megabytes, isPerField }, values, { say }) {
  const files = Object.entries(values).flatMap(([name, value]) =>
    [value].flat().filter((item) => item instanceof File).map(({ size }) => ({ name, size }))
  );
  const isTooLarge = files.reduce((sum, { size }) => sum + size, 0) > megabytes * 2 ** 20;
  /** @type {Problems} */
  const problems = [];
  for (const [name, own] of Map.groupBy(files, (file) => file.name)) {
    if ((isPerField ? own : files).length > 1) problems.push([name, say("one_file")]);
    else if (isTooLarge) problems.push([name, say("files_too_large", { max: megabytes })]);
  }
  if (problems[0]) throw new Refusal(say("invalid"), { fields: problems });
}
