// Browsers do not check the arguments of a tool that a script has registered.

/** @import { Schema, Tool, Values } from "../../types.d.ts" */

/**
 * @param {Schema | undefined} schema
 * @param {unknown} value
 */
function problemWithArgument(schema, value) {
  if (!schema) return "There is no such parameter.";
  if (schema.type === "string") return typeof value === "object" ? "Pass text." : "";
  const { minimum = 0, maximum = Infinity } = schema;
  const number = ["number", "string"].includes(typeof value) ? Number(value) : NaN;
  if (Number.isInteger(number) && number >= minimum && number <= maximum) return "";
  const range = maximum < Infinity ? `${minimum} to ${maximum}` : minimum;
  return `Pass a whole number from ${range}.`;
}

/**
 * Null and blank text count as left out.
 * @param {Tool} tool
 * @param {Values} input
 */
export function readArguments({ inputSchema }, input) {
  const schemas = new Map(Object.entries(inputSchema.properties));
  /** @type {Values} */
  const values = {};
  /** @type {Map<string, string>} */
  const problems = new Map();
  for (const [key, given] of Object.entries(input)) {
    const value = typeof given === "string" ? given.trim() : given ?? "";
    if (value === "") continue;
    const problem = problemWithArgument(schemas.get(key), value);
    if (problem) problems.set(key, problem);
    else values[key] = schemas.get(key)?.type === "string" ? String(value) : Number(value);
  }
  for (const key of inputSchema.required) {
    if (!(key in values || problems.has(key))) problems.set(key, "This is required.");
  }
  return { values, problems: [...problems] };
}
