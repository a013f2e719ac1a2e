// Single-key shortcuts, which keep out of the way of typing, input methods and the browser's own keys.

const SWITCH = "termreview:shortcuts";
const IME_KEY_CODE = 229; // Safari ends composition before the key that confirms it arrives.

export function isComposing(event) {
  return event.isComposing || event.keyCode === IME_KEY_CODE;
}

function nameOf(event) {
  // By position where the layout lacks the character: French digits need Shift, and Russian has no W.
  const position = /^[a-z?]$/i.test(event.key) ? null : event.code.match(/^(?:Digit|Key)(.)$/);
  const moved = position && (event.code.startsWith("Digit") || /\p{L}/u.test(event.key));
  return (moved ? position[1] : event.key).toLowerCase();
}

function belongsElsewhere(event) {
  if (isComposing(event) || event.ctrlKey || event.metaKey || event.altKey) return true;
  if (event.target.closest("input, textarea, select, form, dialog")) return true;
  return event.key === "Enter" && event.target.closest("a, button, summary") !== null;
}

// `commands` maps key names to functions. `toggle` is a checkbox that turns them all off.
export function bindKeys(commands, toggle) {
  toggle.checked = localStorage.getItem(SWITCH) !== "off";
  toggle.addEventListener("change", () => localStorage.setItem(SWITCH, toggle.checked ? "on" : "off"));
  document.addEventListener("keydown", (event) => {
    const command = commands[nameOf(event)];
    if (!command || !toggle.checked || belongsElsewhere(event)) return;
    event.preventDefault();
    // A key held down must not judge cards that nobody has read.
    if (!event.repeat) command();
  });
}
