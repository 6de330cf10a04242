// The step controls. The browser counts the presses and sends the absolute step, so none is
// lost; it also tells the tree at once, without waiting for the server.

const KEYS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const shared = (window.id3lab ??= {});

const MARKUP = `
  <div class="stepper-row" role="group" aria-label="Steps">
    <button data-go="first">First</button>
    <button data-go="back">Back</button>
    <button data-go="next" class="primary">Next</button>
    <button data-go="last">Last</button>
    <input type="range" min="1" step="1" aria-label="Step">
    <span class="stepper-words"></span>
  </div>
  <p class="sentence" aria-live="polite"></p>`;

class Stepper {
  constructor(parent) {
    this.root = parent.appendChild(document.createElement("div"));
    this.root.className = "stepper";
    this.root.innerHTML = MARKUP;
    this.scrubber = this.root.querySelector("input");
    this.scrubber.oninput = () => this.go(this.scrubber.valueAsNumber);
    for (const button of this.root.querySelectorAll("button")) {
      button.onclick = () => this.go(this.targets()[button.dataset.go]);
    }
    this.listening = new AbortController();
    const options = { capture: true, signal: this.listening.signal };
    addEventListener("keydown", (event) => this.press(event), options);
    addEventListener("pointerdown", () => (shared.isTabbing = false), options);
    addEventListener("id3lab:go", (event) => this.go(event.detail), options);
  }

  targets() {
    return { first: 1, back: this.step - 1, next: this.step + 1, last: this.data.count };
  }

  update(data, send) {
    // While a press is on its way, an older answer from the server must not pull the step back.
    if (data.story !== this.data?.story || data.answers === this.awaited) this.awaited = null;
    Object.assign(this, { data, send });
    const sentence = this.root.querySelector(".sentence");
    sentence.textContent = data.sentence;
    sentence.classList.toggle("long", data.sentence.length > 200);
    sentence.classList.toggle("longer", data.sentence.length > 250);
    this.root.dataset.answered = data.step;
    this.show(this.awaited ? this.step : data.step);
  }

  go(wanted) {
    const step = Math.min(Math.max(1, wanted), this.data.count);
    if (step === this.step) return;
    this.show(step);
    const move = { story: this.data.story, step, id: (this.awaited = Math.random().toString(36)) };
    this.send("move", move);
  }

  show(step) {
    const { count, story, inAddress } = this.data;
    const words = `Step ${step.toLocaleString("en")} of ${count.toLocaleString("en")}`;
    this.step = step;
    Object.assign(this.scrubber, { max: count, value: step, ariaValueText: words });
    this.root.querySelector(".stepper-words").textContent = words;
    const targets = this.targets();
    for (const button of this.root.querySelectorAll("button")) {
      const target = targets[button.dataset.go];
      button.classList.toggle("spent", target === step || target < 1 || target > count);
    }
    shared.shown = { story, step };
    dispatchEvent(new CustomEvent("id3lab:step"));
    if (inAddress) this.writeAddress();
  }

  // Browsers refuse an address that changes too often, so a held key writes it once at the end.
  writeAddress() {
    const write = () => {
      const query = new URLSearchParams(location.search);
      // After a restart of the server, the address has to outlast the new visit's first screen.
      const isSettled = shared.visit === this.data.visit && !shared.isRestoring;
      if (!this.root.isConnected || !isSettled || query.get("step") === `${this.step}`) return;
      query.set("step", this.step);
      history.replaceState(history.state, "", `?${query}`);
      this.written = performance.now();
    };
    clearTimeout(this.timer);
    this.timer = setTimeout(write, performance.now() - (this.written ?? 0) > 350 ? 0 : 350);
  }

  press(event) {
    if (event.key === "Tab") shared.isTabbing = true;
    const direction = KEYS[event.key];
    if (!direction || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (!this.root.offsetParent || needsKey(event.target, event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    this.go(this.step + direction);
  }
}

// Typing and sliders keep their keys. So does a control that was reached with Tab and is worked by arrows.
function needsKey(element, key) {
  if (element.matches?.("[role=combobox]")) return element.ariaExpanded === "true";
  const typed = "textarea, [contenteditable], input:not([type=range], [type=checkbox], [type=radio], [type=file])";
  if (element.matches?.(typed)) return true;
  if (key.startsWith("Arrow") && element.matches?.("[role=slider], [type=range]") && !element.closest(".stepper")) return true;
  const byArrows = "[role=tab], [role=radio], [role=radiogroup], [type=radio], [type=range]";
  return key.startsWith("Arrow") && shared.isTabbing && Boolean(element.closest?.(byArrows));
}

export default function ({ data, parentElement, setStateValue }) {
  const stepper = (parentElement.stepper ??= new Stepper(parentElement));
  stepper.update(data, setStateValue);
  return () => stepper.listening.abort();
}
