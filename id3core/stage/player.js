// The player: its controls, its frames and its two screens. It knows no ID3.

const KEPT_WINDOWS = 16;
const STAGE_MARKUP = `
  <div class="stage-controls">
    <div class="stage-steps"></div>
    <div class="stage-options">
      <span class="stage-paces" role="group" aria-label="Pace"></span>
      <button class="stage-ask">Ask first</button>
      <button class="stage-present">Present</button>
    </div>
  </div>
  <div class="stage-words" aria-live="polite"><p class="caption"></p><p class="sentence"></p></div>
  <div class="stage-screens"></div>
  <p class="note stage-notice"></p>`;

class Player {
  // A host may give: `fetchWindow(mode, window)`, `onMove(mode, step)`, and `canLeave` with `onFollow(rival)`.
  constructor(parent, host = {}) {
    this.host = host;
    this.root = parent.appendChild(Object.assign(document.createElement("div"), { className: "stage", innerHTML: STAGE_MARKUP }));
    this.find = finder(this.root);
    this.tabs = {};
    const goToNode = ({ steps }) => this.reel.modes.length > 1 && this.go(steps[this.mode]);
    // While one is in sight, the next frame is laid out on the other. A press then only paints it.
    [this.screen, this.spare] = [0, 1].map(() => new Screen(this.find(".stage-screens"), this.tabs, goToNode));
    this.spare.root.classList.add("spare");
    this.listening = new AbortController();
    this.controls = new StepControls(this.find(".stage-steps"), 0, (step) => this.go(step), this.listening.signal);
    this.listen(this.listening.signal);
  }

  // `reel` is windows.outline, with an optional `notice`. `window` holds the first frames.
  load(reel, window, mode, step) {
    Object.assign(this, { reel, vote: null, awaitedChanges: null, frames: new Map(), windows: new Map(), frame: null });
    this.add(window);
    const paces = [...new Set(reel.modes.map(({ pace }) => pace))];
    const button = (pace) => Object.assign(document.createElement("button"), { textContent: pace[0].toUpperCase() + pace.slice(1), value: pace });
    this.find(".stage-paces").replaceChildren(...paces.map(button));
    this.find(".stage-paces").hidden = this.find(".stage-ask").hidden = paces.length < 2;
    this.find(".stage-controls").hidden = reel.modes[0].last === 0;
    setText(this.find(".stage-notice"), reel.notice);
    this.go(step, mode, false);
  }

  add({ parts, frames }) {
    const whole = (value) => {
      if (Array.isArray(value)) return value.map(whole);
      if (!value || typeof value !== "object") return value;
      if ("part" in value) return parts[value.part];
      return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, whole(each)]));
    };
    parts.forEach((part, place) => (parts[place] = whole(part))); // each refers only to earlier ones
    for (const [place, frame] of Object.entries(frames)) this.frames.set(place, whole(frame));
    return Object.keys(frames);
  }

  go(wanted, mode = this.mode, isByViewer = true) {
    const { last } = this.reel.modes[mode];
    let step = Math.min(Math.max(0, wanted), last);
    // A file may hold only the top of a tree. Then the way goes on at the next frame that it has.
    const onward = isByViewer && mode === this.mode && step < this.step && step > 0 ? -1 : 1;
    while (!this.host.fetchWindow && !this.frames.has(`${mode}/${step}`)) step += onward;
    if (isByViewer && step === this.step && mode === this.mode) return;
    const isNext = isByViewer && mode === this.mode && step === this.step + 1;
    Object.assign(this, { mode, step, picked: null, direction: onward });
    this.showControls();
    if (isNext) withTravel(() => this.screen.root, () => this.show());
    else this.show();
    if (isByViewer) this.host.onMove?.(mode, step);
    const { span } = this.reel;
    for (const near of [step, step + (span ?? 0) * 0.75, step - 2]) this.need(mode, Math.min(Math.max(0, near), last));
  }

  async need(mode, step) {
    const { reel, windows } = this;
    const window = reel.span ? [mode, Math.floor(step / reel.span)] : [0, 0];
    const name = window.join("/");
    const had = windows.get(name);
    windows.delete(name); // so that the windows last needed are the last to be dropped
    windows.set(name, had ?? []);
    if (had || !this.host.fetchWindow) return;
    try {
      const content = await this.host.fetchWindow(...window);
      if (reel !== this.reel) return;
      windows.set(name, this.add(content));
      for (const [old, places] of [...windows].slice(0, -KEPT_WINDOWS)) {
        windows.delete(old);
        places.forEach((place) => this.frames.delete(place));
      }
      this.prepareCharts();
      this.prepareNext();
      if (this.root.ariaBusy === "true") this.go(this.step, this.mode, false);
    } catch {
      windows.delete(name);
      setTimeout(() => reel === this.reel && this.root.isConnected && this.need(this.mode, this.step), 1500);
    }
  }

  // Compiling a chart takes several frames' time, so it is done before a step needs it.
  prepareCharts() {
    if (!window.vegaEmbed) return;
    for (const name of CHARTED) {
      const specs = new Set([...this.frames.values()].map((frame) => (frame[name] ?? frame.view[name])?.spec));
      for (const { charts } of [this.screen, this.spare]) {
        for (const spec of specs) if (spec) setTimeout(() => this.root.isConnected && charts[name].prepare(spec));
      }
    }
  }

  vegaHasLoaded() {
    this.spare.frame = null;
    this.show();
    this.prepareCharts();
  }

  showControls() {
    const { pace, asks_first, last } = this.reel.modes[this.mode];
    this.controls.show(this.step, last);
    for (const button of this.find(".stage-paces").children) button.ariaPressed = button.value === pace;
    this.find(".stage-ask").ariaPressed = asks_first;
  }

  show() {
    const frame = this.frames.get(`${this.mode}/${this.step}`);
    this.root.ariaBusy = !frame;
    if (!frame) return;
    this.frame = frame;
    const pick = frame.picks[this.picked];
    if (frame.votes.length || frame.node !== this.vote?.node) this.vote = null;
    const ofVote = frame.answers_vote ? this.vote?.verdict : this.vote?.step === this.step && this.vote.noted;
    this.root.dataset.shown = this.step;
    setText(this.find(".caption"), frame.caption);
    setText(this.find(".sentence"), pick?.sentence ?? `${ofVote || ""} ${frame.sentence}`.trim());
    if (this.spare.frame === frame && !pick) {
      [this.screen, this.spare] = [this.spare, this.screen];
      for (const each of [this.screen, this.spare]) each.root.classList.toggle("spare", each === this.spare);
    } else {
      this.screen.show(frame, this.picked, this.host.canLeave);
    }
    this.spare.frame = null;
    this.prepareNext();
    if (this.awaitedChanges) this.changeMode(this.awaitedChanges);
  }

  // Once this frame has been painted.
  prepareNext() {
    const turn = (this.turn = {});
    requestAnimationFrame(() => setTimeout(() => {
      const frame = this.frames.get(`${this.mode}/${this.step + this.direction}`);
      if (frame && turn === this.turn) this.spare.rehearse(frame, this.host.canLeave);
    }, 20));
  }

  changeMode(changes) {
    // Only the frame knows its place in the other modes, and it may still be on its way.
    this.awaitedChanges = this.root.ariaBusy === "true" && { ...this.awaitedChanges, ...changes };
    if (this.awaitedChanges) return;
    const wanted = { ...this.reel.modes[this.mode], ...changes };
    const mode = this.reel.modes.findIndex(({ pace, asks_first }) => pace === wanted.pace && asks_first === wanted.asks_first);
    if (mode === this.mode) return;
    this.vote = null;
    this.go(this.frame.elsewhere[mode], mode);
  }

  // `clicks` is 0 from the keyboard.
  click(button, clicks) {
    const { tab, vote } = button.dataset;
    if (clicks > 1) return; // the first click may have put something else under the pointer
    if (vote) {
      this.vote = { node: this.frame.node, step: this.step + 1, ...this.frame.votes[vote] };
      this.go(this.step + 1);
      if (!clicks) this.find("[data-go=next]").focus(); // the ballot has gone
    } else if (tab) {
      this.tabs[button.parentElement.dataset.group] = tab;
      this.show();
    } else if (button.matches(".picks > *")) {
      this.picked = Number(button.value) === this.frame.in_sight ? null : Number(button.value);
      withTravel(() => this.screen.root, () => this.show());
    } else if (button.matches(".rivals > *")) this.host.onFollow(this.frame.rivals[button.value]);
    else if (button.matches(".stage-paces > *")) this.changeMode({ pace: button.value });
    else if (button.matches(".stage-ask")) this.changeMode({ asks_first: !(this.awaitedChanges?.asks_first ?? this.reel.modes[this.mode].asks_first) });
    else if (button.matches(".stage-present")) this.present(!this.root.classList.contains("presenting"));
  }

  // Where full screen is not allowed, as on an iPhone, it still fills the window.
  present(isOn) {
    this.root.classList.toggle("presenting", isOn);
    this.find(".stage-present").textContent = isOn ? "Exit" : "Present";
    if (isOn) document.activeElement.blur(); // or the controls would stay in sight
    if (isOn) this.root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  listen(signal) {
    const on = (target, type, handler) => target.addEventListener(type, handler, { signal });
    on(this.root, "click", ({ target, detail }) => target.closest("button") && this.click(target.closest("button"), detail));
    on(document, "fullscreenchange", () => document.fullscreenElement || this.present(false));
    on(window, "keydown", ({ key }) => key === "Escape" && this.present(false));
    lightPartners(this.root, signal);
  }

  remove() {
    this.listening.abort();
    this.screen.remove();
    this.spare.remove();
  }
}
