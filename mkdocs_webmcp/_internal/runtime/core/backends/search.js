/** @import { Backend } from "../../types.d.ts" */

import { SITE_ROOT, withBuild } from "../site/build.js";
import { searchDocs } from "../site/search.js";
import { textsOf } from "../values.js";

/** @type {Backend<{ field: string }, Awaited<ReturnType<typeof searchDocs>>>} */
export const runSearch = async (settings, values, { signal, fields }) => {
  const [query = ""] = textsOf(fields.find(({ name }) => name === settings.field), values);
  return searchDocs({ query }, await withBuild({ baseUrl: SITE_ROOT, signal }));
};
