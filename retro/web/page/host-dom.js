/** Finding and filling the elements of the host's page. Text is only ever set as text, never as HTML. */

/**
 * Return the first element that matches a selector, which must be of the given class.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [parent]
 */
export function find(selector, type, parent = document) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}`);
  return element;
}

/**
 * Return a new copy of the element in a template.
 * @param {string} selector
 */
export function fromTemplate(selector) {
  const content = document.importNode(find(selector, HTMLTemplateElement).content, true);
  return find("*", HTMLElement, content);
}

/**
 * Set an element's text, and hide it if there is none. Unchanged text is left alone, so that a selection in it lasts.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function showText(element, text) {
  if (element.textContent !== text) element.textContent = text;
  element.hidden = !text;
}

/**
 * Run an action, and show its error in an element, or clear that if it succeeds.
 * @param {HTMLElement} element
 * @param {() => Promise<unknown>} action
 */
export async function showingErrors(element, action) {
  try {
    await action();
    showText(element, "");
  } catch (error) {
    showText(element, error instanceof Error ? error.message : String(error));
  }
}

/**
 * Return a player in words: "Computer, easy" for "computer:easy".
 * @param {string} player
 */
export function playerLabel(player) {
  if (player === "human") return "Person";
  if (player === "random") return "Random moves";
  return (player === "computer" ? "computer:normal" : player).replace("computer:", "Computer, ");
}
