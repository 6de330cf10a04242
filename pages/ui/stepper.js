// The step controls of Evaluate. The browser counts the presses and sends the absolute step, so none is
// lost; it also tells the tree at once, without waiting for the server.

const shared = (window.id3lab ??= {});

const MARKUP = `<div class="stepper-row"></div><p class="sentence" aria-live="polite"></p>`;

class Stepper {
  constructor(parent) {
    this.root = parent.appendChild(Object.assign(document.createElement("div"), { className: "stepper", innerHTML: MARKUP }));
    this.listening = new AbortController();
    const { signal } = this.listening;
    this.controls = new StepControls(this.root.firstChild, 1, (step) => this.go(step), signal);
    addEventListener("id3lab:go", (event) => this.go(event.detail), { signal });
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
    this.controls.show((this.step = step), this.data.count);
    shared.shown = { story: this.data.story, step };
    dispatchEvent(new CustomEvent("id3lab:step"));
  }
}

export default function ({ data, parentElement, setStateValue }) {
  const stepper = (parentElement.stepper ??= new Stepper(parentElement));
  stepper.update(data, setStateValue);
  return () => stepper.listening.abort();
}
