/** The host's dialogues: a question before a change, and a link with its QR code. */

import { find, playerLabel } from "./host-dom.js";

/**
 * Ask a question, and return whether the answer was yes.
 * @param {string} title
 * @param {string} text
 * @param {string} yes the label of the button that agrees
 * @param {string[]} [levels] computer players to choose from
 * @returns {Promise<boolean>}
 */
export function ask(title, text, yes, levels = []) {
  const dialog = find("#question", HTMLDialogElement);
  find("#question-title", HTMLElement).textContent = title;
  find("#question-text", HTMLElement).textContent = text;
  find("#question-yes", HTMLElement).textContent = yes;
  find("#question-choice", HTMLElement).hidden = levels.length === 0;
  const choices = levels.map(
    (level) => new Option(playerLabel(level), level, level === "computer", level === "computer"),
  );
  find("select", HTMLSelectElement, dialog).replaceChildren(...choices);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/**
 * Ask which computer player shall take a seat, and return it, or "" for none.
 * @param {string} name
 * @param {string[]} levels
 */
export async function askLevel(name, levels) {
  const text = "The seat's link stops working until you give the seat back to a person.";
  const agreed = await ask(`Let the computer play for ${name}?`, text, "Give the seat", levels);
  return agreed ? find("#question select", HTMLSelectElement).value : "";
}

/**
 * Show a link as a QR code and as selected text.
 * @param {string} title
 * @param {string} link
 * @param {Blob} code
 */
export function showLink(title, link, code) {
  const image = find("#share-code", HTMLImageElement);
  const field = find("#share-link", HTMLInputElement);
  find("#share-title", HTMLElement).textContent = title;
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(code);
  field.value = link;
  find("#share", HTMLDialogElement).showModal();
  field.select();
}

/**
 * Put text on the clipboard, and return whether that worked.
 * @param {string} text
 */
export async function copy(text) {
  if (navigator.clipboard) {
    return navigator.clipboard.writeText(text).then(
      () => true,
      () => false,
    );
  }
  // Browsers offer the clipboard API only on HTTPS and localhost. Elsewhere, selected text can still be copied.
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("input"), { value: text, readOnly: true });
  Object.assign(field.style, { position: "fixed", top: "0", opacity: "0" });
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
