// Turns a query into terms, and says how well a word of a text answers one.
// `site_tools/search_index.py` spells the index's words in the same way, and says why some scripts
// come in pairs and some terms have keys.

import { fold } from "../comparing.js";

/**
 * @typedef {object} Term
 * @property {string} text In lower case.
 * @property {number} weight 1 for what the query is about, and less for the words around that.
 * @property {string[]} parts Of a compound such as `add_item`. Otherwise the text alone.
 * @property {string} [key] What stands for the term in the index, if it must match exactly.
 */

const SOUTHEAST_ASIAN = "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ece\u1000-\u103f\u1780-\u17d3";
const UNSPACED =
  `${SOUTHEAST_ASIAN}\u3005\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff\uf900-\ufaff`;
const RUN = new RegExp(`([${UNSPACED}]+)`);
const LETTER = `[${UNSPACED}]\\p{M}*`;
const PAIR = new RegExp(`( ?)(${LETTER})(${LETTER})?( |$)`, "gu");
const SPACES_ITS_PHRASES = new RegExp(`[${SOUTHEAST_ASIAN}]`);

const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]/g;
const WORD =
  /[a-z]+(\+\+|#)(?![\w+#])|[\p{L}\p{N}]([\p{L}\p{M}\p{N}_.'\/\-]*[\p{L}\p{M}\p{N}])?/giu;
const EXACT_TERM = /(?<![\w.'’])(?:v?(\d+(?:\.\d+)+)|([a-z]+(?:\+\+|#)|[a-z])(?![\w+#]|[.'’]\w))/g;
const SYMBOLS = /^[\p{S}\p{P}][\p{S}\p{P}\p{M}]*$/u;
const PUNCTUATION = /^[-–—?!.,:;/、。،؟]$/;
/** Where a compound such as `max_age`, `maxAge` or `a/b` divides. The points of a number do not. */
const JOINT =
  /(?!(?<=\d)\.\d)[^\p{L}\p{M}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;

/** Each term may cost a chunk of the index, of about 40 KB. */
const MAX_WORDS = 7;
const MAX_PAIRS = 12;

/** In other languages such words stay in, and weigh little because most pages have them. */
const STOP_WORDS = new Set(
  ("a about am an and any are as at be been but by can could did do does for from had has have " +
    "how i if in into is it its me my need of on or our please should so some than that the their " +
    "them then there these they this to us want was way we were what when where which while who " +
    "why will with would you your i'm don't doesn't can't").split(" "),
);
/** Of a stop word that is probably just grammar. See `keywordsAmong`. */
const KEYWORD_WEIGHT = 0.15;
const ARTICLE = /^(an?|the)$/i;
/** Question words and particles, which cut a run into its meaningful parts. */
const CJK_STOP_WORDS = /如何|怎[么麼样樣]*|[为為]?什[么麼]|[请請][问問]|可以|[我的吗嗎呢を]/;

export const LIKENESS = { same: 1, inflected: 0.85, related: 0.25 };

const SHORT_WORDS_ENDING = /^(|[ey]|i?es?|i?ed|s|.?(ing|ed|er)|[^ -~]{1,2})$/;
const KOREAN = /^[가-힣]/;
const KOREAN_PARTICLE = /^(|[은는이가을를의에도와과로만]|에서|으로)$/;
const TRUNK_LETTERS = 5;

/**
 * A word as it is typed without ä, ö, ü and ß. The way back would be a guess: "Quelle" has no ü.
 * @param {string} word
 */
export const spelledOut = (word) =>
  word.toLowerCase().replace(/[äöü]/g, (letter) => `${fold(letter)}e`).replaceAll("ß", "ss");

/** @param {string} run */
function overlappingPairs(run) {
  const letters = run.match(/\P{M}\p{M}*/gu) ?? [];
  return letters.map((letter, at) => letter + (letters[at + 1] ?? ""));
}

/** @param {string} run */
function pairsToSearch(run) {
  const pairs = run.split(CJK_STOP_WORDS).map(overlappingPairs)
    .flatMap((pairs) => pairs.length > 1 ? pairs.slice(0, -1) : pairs);
  // Hiragana are mostly grammar. A pair that is half grammar is the next to go.
  const lexical = [/^[^\u3041-\u3096]+$/, /[^\u3041-\u3096]/, /./]
    .map((pattern) => pairs.filter((pair) => pattern.test(pair)));
  return lexical.find((some) => some.length) ?? [];
}

/** @param {string} text */
const keyOf = (text) =>
  "zq" + [...new TextEncoder().encode(`${text}.`)].map((byte) => byte.toString(16)).join("");

/**
 * @param {string} word
 * @returns {Term}
 */
function termFor(word, weight = 1) {
  const text = word.toLowerCase();
  const [exact] = exactTermsIn(text);
  const name = isSymbols(text) ? text : [exact, `v${exact}`].includes(text) && exact;
  if (name) return { text: name, weight, parts: [name], key: keyOf(name) };
  const parts = partsOf(word).map((part) => part.toLowerCase());
  return { text, weight, parts };
}

/** @param {string} word */
const isStopWord = (word) => STOP_WORDS.has(word.toLowerCase()) || PUNCTUATION.test(word);

/**
 * Symbols that stand alone are words too.
 * @param {string} text Without unspaced runs.
 */
const wordsOfQuery = (text) =>
  text.split(/\s+/).flatMap((piece) => {
    const bare = piece.replace(/^([`"'])(.+)\1[?.,!]?$/, "$2");
    return isSymbols(bare) ? [bare] : bare.replace(/'s\b/, "").match(WORD) ?? [];
  });

/**
 * The stop words, as names: each matches only on pages where it is a heading, or is code. It weighs
 * in full where it stands as a name would, as in "for loop" and "write an if statement".
 * @param {string[]} words
 * @returns {Term[]}
 */
const keywordsAmong = (words) =>
  words.flatMap((word, at) => {
    const isPlaced = at ? ARTICLE.test(words[at - 1]) : !words.slice(1).some(isStopWord);
    // Nearly every page has a key for "a" and for "?".
    if (!isStopWord(word) || (word.length === 1 && !(isPlaced && at))) return [];
    return { ...termFor(word, isPlaced ? 1 : KEYWORD_WEIGHT), key: keyOf(word.toLowerCase()) };
  });

/** @param {Term[]} terms */
const distinct = (terms) =>
  [...Map.groupBy(terms, ({ text }) => text).values()].map(([one]) => one);

/**
 * @param {string} query
 * @returns {Term[]} What is worth searching for, each on its own.
 */
export function termsOf(query) {
  // Thai and Lao have vowels that would come apart.
  const pieces = query.slice(0, 1000).replace(INVISIBLE, "").replaceAll("’", "'")
    .replace(/[^\u0e00-\u0eff]+/g, (text) => text.normalize("NFKC")).split(RUN);
  const pairs = [...new Set(pieces.filter((_, at) => at % 2).flatMap(pairsToSearch))];
  const all = wordsOfQuery(pieces.filter((_, at) => at % 2 === 0).join(" "));
  const telling = all.filter((word) => !isStopWord(word));
  if (!telling.length && !pairs.length) {
    return distinct(all.map((word) => termFor(word))).slice(0, MAX_WORDS);
  }
  // Of too many words, the longer ones and the exact terms are the more telling.
  const words = distinct(telling.map((word) => termFor(word)))
    .sort((a, b) => (b.key ?? b.text).length - (a.key ?? a.text).length).slice(0, MAX_WORDS);
  // The page may write `self-signed` as two words, and `add_item` as "add an item".
  const loose = words.filter(({ text, key }) => !key && /[-_./]/.test(text)).flatMap(({ parts }) =>
    parts.filter((part) => part.length > 2 && !STOP_WORDS.has(part))
      .map((part) => termFor(part, 1 / parts.length))
  );
  // Pairs overlap, so every other one still covers a long query.
  const fewer = pairs.length > MAX_PAIRS ? pairs.filter((_, at) => at % 2 === 0) : pairs;
  return [
    // Keys lie together in the index, so the keywords cost one chunk between them.
    ...distinct([...words, ...loose]).slice(0, MAX_WORDS),
    ...distinct(keywordsAmong(all)).slice(0, MAX_WORDS),
    ...fewer.slice(0, MAX_PAIRS).map((pair) => termFor(pair)),
  ];
}

/** @param {string} text As it is in the index. */
export const unpaired = (text) =>
  text.replace(
    PAIR,
    (_, before, first, second, after) =>
      SPACES_ITS_PHRASES.test(first) ? before + first + (second ? "" : after) : first,
  );

/** @param {string} text */
export const isUnspaced = (text) => RUN.test(text);

/** @param {string} text */
const isSymbols = (text) => SYMBOLS.test(text);

/** @param {string} word */
const partsOf = (word) => word.split(JOINT).filter(Boolean);

/**
 * Terms such as `c`, `c++` and `1.12`, which Pagefind alone could not tell from their like.
 * @param {string} text
 */
const exactTermsIn = (text) =>
  [...text.toLowerCase().matchAll(EXACT_TERM)].map(([whole, version]) => version ?? whole);

/**
 * A text's words, as the index would have them.
 * @param {string} text
 */
export const wordsIn = (text) =>
  text.replace(INVISIBLE, "").split(RUN).flatMap((piece, at) =>
    at % 2 ? overlappingPairs(piece) : piece.match(/\S+/g) ?? []
  );

/**
 * The start that a word's other forms probably share. It finds those that Pagefind's stemmer does
 * not know, as in Korean, or in Turkish on a site that has not set its language.
 * @param {string} word
 */
export function trunkOf(word) {
  if (KOREAN.test(word)) return word.slice(0, KOREAN_PARTICLE.test(word.slice(1)) ? 1 : 2);
  return /\d/.test(word) ? word : word.slice(0, TRUNK_LETTERS);
}

/**
 * Two forms of a word start alike and differ in a short ending, which is near enough to a stem.
 * @param {string} term
 * @param {string} word
 */
function likenessOfWords(term, word) {
  if (term === word) return LIKENESS.same;
  let shared = 0;
  while (shared < term.length && term[shared] === word[shared]) shared++;
  const endings = [term.slice(shared), word.slice(shared)];
  const isInflected = KOREAN.test(term)
    ? shared > 1 || (shared && endings.every((ending) => KOREAN_PARTICLE.test(ending)))
    : shared > 3
    ? endings.every(({ length }) => length <= Math.max(3, shared - 2))
    : shared > 1 && endings.every((ending) => SHORT_WORDS_ENDING.test(ending));
  // Numbers have no forms: 4041 is not a kind of 4042.
  if (isInflected && !/\d/.test(endings.join(""))) return LIKENESS.inflected;
  const sharesRoot = shared >= (endings[1] ? TRUNK_LETTERS : 4) && !/\d/.test(endings[0]);
  return !endings[0] || sharesRoot ? LIKENESS.related : 0;
}

/**
 * @param {Term} term
 * @param {string} word
 * @returns {number[]} For each piece of the word that could be the term.
 */
function likenesses({ text, parts, key }, word) {
  const { same, related } = LIKENESS;
  if (isUnspaced(text)) return [word.startsWith(text) ? same : 0];
  if (isSymbols(text)) {
    const runs = word.replace(/(?<=.)[.,]$/, "").match(/[\p{S}\p{P}]+/gu) ?? [];
    return [word, ...runs].map((run) => run === text ? same : run.includes(text) ? related : 0);
  }
  if (key) {
    // Version 1.12.3 is also a version 1.12.
    return (/^[a-z]{2,}$/.test(text) ? partsOf(word.toLowerCase()) : exactTermsIn(word))
      .map((other) => other === text ? same : other.startsWith(`${text}.`) ? related : 0);
  }
  // Any run of a compound's parts will do: `shop.Cart.add_item` has `cart` and `add_item`.
  const own = partsOf(word);
  const runs = own.map((_, at) => own.slice(at, at + parts.length));
  const spellings = /[äöü]/i.test(text + word) ? [String, spelledOut] : [String];
  const found = spellings.flatMap((spell) => {
    const letters = fold(spell(parts.join("")));
    return [own, ...runs].map((run) => likenessOfWords(letters, fold(spell(run.join("")))));
  });
  // A compound that only starts alike is another name.
  return parts[1] ? found.filter((likeness) => likeness > related) : found;
}

/**
 * @param {Term} term
 * @returns {(word: string) => number} One of `LIKENESS`, or 0 for another word.
 */
export function likenessTo(term) {
  /** @type {Map<string, number>} */
  const known = new Map();
  return (word) => {
    const best = known.get(word) ?? likenesses(term, word).reduce((a, b) => Math.max(a, b), 0);
    known.set(word, best);
    return best;
  };
}
