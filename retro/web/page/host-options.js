/** The fields for a game's options in the host's form. */

/** @typedef {import("./host-api.js").GameOption} GameOption */

/**
 * Return the control for an option, set to its default.
 * @param {GameOption} option
 */
function makeControl(option) {
  if (option.kind === "choice") {
    const select = document.createElement("select");
    select.append(...option.choices.map((choice) => new Option(choice, choice, false, choice === option.default)));
    return select;
  }
  const input = document.createElement("input");
  if (option.kind === "switch") return Object.assign(input, { type: "checkbox", checked: option.default === true });
  if (option.kind === "number") Object.assign(input, { type: "number", min: option.min, max: option.max });
  input.value = String(option.default ?? "");
  return input;
}

/** One option's label, control and help. */
export class OptionField {
  /** @param {GameOption} option */
  constructor(option) {
    this.name = option.name;
    this.control = makeControl(option);
    this.control.id = `option-${option.name}`;
    this.initial = this.value;

    const label = Object.assign(document.createElement("label"), { htmlFor: this.control.id });
    label.textContent = option.name.charAt(0).toUpperCase() + option.name.slice(1).replaceAll("_", " ");
    const help = Object.assign(document.createElement("p"), { className: "hint", textContent: option.help });
    this.element = document.createElement("div");
    this.element.append(label, this.control, help);
    if (option.kind === "switch") {
      label.className = "switch";
      label.prepend(this.control);
    }
  }

  get value() {
    const { control } = this;
    if (control instanceof HTMLInputElement && control.type === "checkbox") return control.checked ? "yes" : "no";
    return control.value;
  }

  /** Whether to send it. An untouched option is left to the game, or to the save that it goes on from. */
  get isChanged() {
    return this.value !== "" && this.value !== this.initial;
  }
}
