/** Small functions that several of the page's modules need. */

/**
 * Makes an element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Makes a button that leaves the focus where it is when clicked, so that keys still reach the machine.
 * @param {Record<string, string>} attributes
 * @param {Node | string} content
 */
export function button(attributes, content) {
  const made = element("button", { type: "button", ...attributes }, content);
  made.addEventListener("mousedown", (event) => event.preventDefault());
  return made;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}
