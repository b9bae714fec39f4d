/** @param {string} html */
const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");

/** @type {(html: string, selector: string) => boolean} */
export const pageHas = (html, selector) => !!parsePage(html).querySelector(selector);

/**
 * The words of a whole HTML page. Its markup would fill an agent's context for nothing.
 * @param {string} html
 */
export function textOfPage(html) {
  const page = parsePage(html);
  for (const node of page.querySelectorAll("script,style,nav")) node.remove();
  for (const node of page.querySelectorAll("p,div,li,td,th,br,h1,h2,h3,h4")) node.after(" ");
  return (page.querySelector("main") ?? page.body).textContent.replace(/\s+/g, " ").trim();
}
