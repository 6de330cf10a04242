// First, Back, Next, Last and a scrubber, and the keys of a clicker.

const STEP_KEYS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const SLIDE_KEYS = { ArrowDown: 1, " ": 1, ArrowUp: -1 }; // these scroll, except in Present
const STEPS_MARKUP = `
  <button data-go="first">First</button>
  <button data-go="back">Back</button>
  <button data-go="next" class="primary">Next</button>
  <button data-go="last">Last</button>
  <input type="range" step="1" aria-label="Step">
  <span class="step-count"></span>`;

// Fills `element`, and calls `go` with the step that is wanted. Steps count from `first`.
class StepControls {
  constructor(element, first, go, signal) {
    Object.assign(element, { innerHTML: STEPS_MARKUP, role: "group", ariaLabel: "Steps" });
    Object.assign(this, { first, buttons: element.querySelectorAll("button"), scrubber: element.querySelector("input"), count: element.lastChild });
    for (const button of this.buttons) button.onclick = () => go(this.target(button));
    Object.assign(this.scrubber, { min: first, oninput: () => go(this.scrubber.valueAsNumber) });
    listenToClicker(element, (direction) => go(this.step + direction), signal);
  }

  target({ dataset }) {
    return { first: this.first, back: Math.max(this.first, this.step - 1), next: Math.min(this.last, this.step + 1), last: this.last }[dataset.go];
  }

  show(step, last) {
    const words = step ? `Step ${step.toLocaleString("en")} of ${last.toLocaleString("en")}` : "The start";
    Object.assign(this, { step, last });
    Object.assign(this.scrubber, { max: last, value: step, ariaValueText: words });
    this.count.textContent = words;
    for (const button of this.buttons) button.classList.toggle("spent", this.target(button) === step);
  }
}

// Calls `step` with 1 or -1, wherever the focus is, for as long as `element` is in view.
function listenToClicker(element, step, signal) {
  let isTabbing = false;
  const options = { capture: true, signal };
  addEventListener("pointerdown", () => (isTabbing = false), options);
  addEventListener("keydown", (event) => {
    if (event.key === "Tab") isTabbing = true;
    const direction = STEP_KEYS[event.key] ?? (element.closest(".presenting") && SLIDE_KEYS[event.key]);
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
  if (key === " ") return isTabbing && target.matches("button, [role=button]");
  if (!key.startsWith("Arrow")) return false;
  if (target.matches("[role=slider], [type=range]")) return !own.contains(target);
  return isTabbing && Boolean(target.closest("[role=tab], [role=radio], [role=radiogroup], [type=radio]"));
}
