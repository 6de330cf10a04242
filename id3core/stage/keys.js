// The keys of a clicker.

const STEP_KEYS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

// Calls `step` with 1 or -1, wherever the focus is, for as long as `element` is in view.
function listenToClicker(element, step, signal) {
  let isTabbing = false;
  const options = { capture: true, signal };
  addEventListener("pointerdown", () => (isTabbing = false), options);
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") isTabbing = true;
    const direction = STEP_KEYS[event.key];
    if (!direction || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (!element.isConnected || needsKey(event.target, event.key, isTabbing, element)) return;
    event.preventDefault();
    event.stopPropagation();
    step(direction);
  }, options);
}

// Typing and other sliders keep their keys. So does what was reached with Tab and takes arrows.
function needsKey(target, key, isTabbing, own) {
  if (!target.matches) return false;
  if (target.matches("[role=combobox]")) return target.ariaExpanded === "true";
  if (target.matches("textarea, [contenteditable], input:not([type=range], [type=checkbox], [type=radio], [type=file])")) return true;
  if (!key.startsWith("Arrow")) return false;
  if (target.matches("[role=slider], [type=range]")) return !own.contains(target);
  return isTabbing && Boolean(target.closest("[role=tab], [role=radio], [role=radiogroup], [type=radio]"));
}
