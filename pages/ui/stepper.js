// The step controls of Evaluate. The browser counts the presses and sends the absolute step, so none is
// lost; it also tells the tree at once, without waiting for the server.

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
    listenToClicker(this.root, (direction) => this.go(this.step + direction), options.signal);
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
    const { count, story } = this.data;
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
  }
}

export default function ({ data, parentElement, setStateValue }) {
  const stepper = (parentElement.stepper ??= new Stepper(parentElement));
  stepper.update(data, setStateValue);
  return () => stepper.listening.abort();
}
