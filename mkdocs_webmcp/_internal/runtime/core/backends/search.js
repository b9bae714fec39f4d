/** @import { Backend } from "../../types.d.ts" */

import { SITE_ROOT } from "../site/build.js";
import { searchDocs } from "../site/search.js";
import { textsOf } from "../values.js";

/** @type {Backend<{ field: string }, Awaited<ReturnType<typeof searchDocs>>>} */
export const runSearch = (settings, values, { fetch, signal, fields }) => {
  const [query = ""] = textsOf(fields.find(({ name }) => name === settings.field), values);
  return searchDocs({ query }, { fetch, baseUrl: SITE_ROOT, signal });
};
