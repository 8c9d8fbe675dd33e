/** The keys of a 101-key keyboard: their set 1 scan codes by the browser's names, and their US characters. */

const EXTENDED = 0x100;
/** The extra key of European keyboards, which stands for any that a US keyboard lacks. */
export const UNLABELLED = 0x56;

/** @type {Map<string, number>} By `KeyboardEvent.code`. */
export const CODES = new Map();
/** @type {Map<number, string[]>} By code, what a key types without Shift and with it. */
export const US_CHARACTERS = new Map();

/**
 * @param {number} first
 * @param {string} names Keys whose codes follow one another. A letter or a digit stands for its key.
 */
function addKeys(first, names) {
  names.split(" ").forEach((name, index) => {
    CODES.set(name.replace(/^[A-Z]$/, "Key$&").replace(/^\d$/, "Digit$&"), first + index);
  });
}

/**
 * @param {number} first
 * @param {string} plain
 * @param {string} shifted
 */
function addCharacters(first, plain, shifted) {
  for (let index = 0; index < plain.length; index++) US_CHARACTERS.set(first + index, [plain[index], shifted[index]]);
}

addKeys(0x01, "Escape 1 2 3 4 5 6 7 8 9 0 Minus Equal Backspace");
addKeys(0x0f, "Tab Q W E R T Y U I O P BracketLeft BracketRight Enter");
addKeys(0x1d, "ControlLeft A S D F G H J K L Semicolon Quote Backquote");
addKeys(0x2a, "ShiftLeft Backslash Z X C V B N M Comma Period Slash ShiftRight");
addKeys(0x37, "NumpadMultiply AltLeft Space CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 NumLock ScrollLock");
addKeys(0x47, "Numpad7 Numpad8 Numpad9 NumpadSubtract Numpad4 Numpad5 Numpad6 NumpadAdd");
addKeys(0x4f, "Numpad1 Numpad2 Numpad3 Numpad0 NumpadDecimal");
addKeys(EXTENDED | 0x1c, "NumpadEnter ControlRight");
addKeys(EXTENDED | 0x35, "NumpadDivide");
addKeys(EXTENDED | 0x38, "AltRight");
addKeys(EXTENDED | 0x47, "Home ArrowUp PageUp");
addKeys(EXTENDED | 0x4b, "ArrowLeft");
addKeys(EXTENDED | 0x4d, "ArrowRight");
addKeys(EXTENDED | 0x4f, "End ArrowDown PageDown Insert Delete");

addCharacters(0x02, "1234567890-=", "!@#$%^&*()_+");
addCharacters(0x10, "qwertyuiop[]", "QWERTYUIOP{}");
addCharacters(0x1e, "asdfghjkl;'`", 'ASDFGHJKL:"~');
addCharacters(0x2b, "\\zxcvbnm,./", "|ZXCVBNM<>?");

/**
 * Returns the code of the US key that types a character, or `UNLABELLED` if none does.
 * @param {string} character
 */
export function codeOfCharacter(character) {
  if (character === " ") return CODES.get("Space") ?? UNLABELLED;
  return [...US_CHARACTERS].find(([, pair]) => pair.includes(character))?.[0] ?? UNLABELLED;
}
