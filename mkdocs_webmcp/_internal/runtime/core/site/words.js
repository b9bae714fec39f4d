// The words of a query. `site_tools/search_text.py` explains the pairs of Chinese and Japanese
// characters, and the exact terms.

const UNSPACED = "\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\uf900-\ufaff";
const RUN = new RegExp(`([${UNSPACED}]+)`);
const PAIR = new RegExp(` ?([${UNSPACED}])[${UNSPACED}]?(?= |$) ?`, "g");

const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]/g;
const WORD = /[a-z]+(\+\+|#)(?![\w+#])|[\p{L}\p{N}]([\p{L}\p{M}\p{N}_.'\/\-]*[\p{L}\p{M}\p{N}])?/gu;
const EXACT_TERM = /(?<![\w.'’])(?:v?(\d+(?:\.\d+)+)|([a-z]+(?:\+\+|#)|[a-z])(?![\w+#]|[.'’]\w))/g;

/** Each term may cost a chunk of the index, of about 40 KB. */
const MAX_WORDS = 7;
const MAX_PAIRS = 12;

/** In other languages such words stay in, and weigh little because most pages have them. */
const STOP_WORDS = new Set(
  ("a about am an and any are as at be been but by can could did do does for from had has have " +
    "how i if in into is it its me my need of on or our please should so some than that the their " +
    "them then there these they this to us want was way we were what when where which while who " +
    "why will with would you your i'm it's what's").split(" "),
);
/** They frame a question more often than they name its subject. */
const FRAMING_WORDS = new Set(
  ("use using used make get let add change set run keep work works possible only other own just " +
    "also not no without instead all every each different several certain specific example " +
    "configure support see").split(" "),
);
/** Question words and particles, which cut a run into its meaningful parts. */
const CJK_STOP_WORDS = /如何|怎[么麼样樣]*|[为為]?什[么麼]|[请請][问問]|可以|[我的吗嗎呢を]/;

/** @param {string} run */
function pairsOf(run) {
  const pairs = run.split(CJK_STOP_WORDS).flatMap((part) =>
    part.length === 1 ? [part] : [...part.matchAll(/(?=(..))/g)].map((match) => match[1])
  );
  // Hiragana are mostly grammar. A pair that is half grammar is the next to go.
  const lexical = [/^[^\u3041-\u3096]+$/, /[^\u3041-\u3096]/, /./]
    .map((pattern) => pairs.filter((pair) => pattern.test(pair)));
  return lexical.find((some) => some.length) ?? [];
}

/**
 * @param {string} query
 * @returns {string[]} What is worth searching for, each on its own.
 */
export function termsOf(query) {
  const parts = query.slice(0, 1000).replace(INVISIBLE, "").normalize("NFKC").toLowerCase()
    .replaceAll("’", "'").split(RUN);
  const pairs = parts.filter((_, index) => index % 2).flatMap(pairsOf);
  const words = parts.filter((_, index) => index % 2 === 0).join(" ")
    .match(WORD)?.map((word) => word.replace(/'s$/, "")) ?? [];
  const meaningful = words.filter((word) => !STOP_WORDS.has(word));
  const unique = [...new Set(meaningful.length || pairs.length ? meaningful : words)];
  // Of too many, the longer words and the exact terms are the more telling.
  const length = (/** @type {string} */ word) => exactKey(word)?.length ?? word.length;
  const longest = unique.toSorted((a, b) => length(b) - length(a)).slice(0, MAX_WORDS);
  return [...longest, ...[...new Set(pairs)].slice(0, MAX_PAIRS)];
}

/** @param {string} text As it is in the index. */
export const unpaired = (text) => text.replace(PAIR, "$1");

/** @param {string} term */
export const isUnspaced = (term) => RUN.test(term);

/** @param {string} term */
export const isFraming = (term) => FRAMING_WORDS.has(term);

/**
 * Terms such as `c`, `c++` and `1.12`, which Pagefind alone could not tell from their like.
 * @param {string} text
 */
export const exactTermsIn = (text) =>
  [...text.toLowerCase().matchAll(EXACT_TERM)].map(([whole, version]) => version ?? whole);

/**
 * The word that stands for an exact term in the index. Undefined for other terms.
 * @param {string} term
 */
export function exactKey(term) {
  const [exact] = exactTermsIn(term);
  if (!exact || ![exact, `v${exact}`].includes(term)) return undefined;
  return "zq" + [...`${exact}.`].map((letter) => letter.charCodeAt(0).toString(16)).join("");
}

/**
 * A text's words, as the index would have them.
 * @param {string} text
 */
export const wordsIn = (text) =>
  text.replace(INVISIBLE, "").split(RUN).flatMap((part, index) =>
    index % 2 ? [...part].map((_, at) => part.slice(at, at + 2)) : part.match(/\S+/g) ?? []
  );
