// The three columns under the sentence. It puts a frame's parts in their places: see frame.py.

const SCREEN_MARKUP = `
  <section class="stage-left">
    <div class="stage-tabs" data-group="left">
      <button data-tab="rows">Rows</button><button data-tab="plane">Plot</button>
      <button data-tab="every_cut">Cuts</button><button data-tab="code">Pseudocode</button><button data-tab="left"></button>
    </div>
    <div data-part="rows" class="rows scrolls" tabindex="0" role="group" aria-label="Rows"></div>
    <div data-part="plane" class="fills"><div class="chart"></div><p class="note"></p></div>
    <div data-part="every_cut" class="rows scrolls" tabindex="0" role="group" aria-label="Every cut"></div>
    <div data-part="code" class="scrolls" tabindex="0" role="group" aria-label="Pseudocode"></div>
    <div data-part="left" class="fills"><div class="chart"></div></div>
  </section>
  <section class="stage-middle scrolls" tabindex="0" aria-label="The node and its sums">
    <div data-part="bench" class="bench"></div>
    <div data-part="sums" class="worked"></div>
    <a class="stage-onward" target="_top">Open it</a>
  </section>
  <section class="stage-right">
    <div data-part="gains" class="gains">
      <p class="heading"></p><div class="bars"><div class="chart"></div><div class="picks"></div></div><p class="note"></p>
      <p class="rivals"></p>
    </div>
    <div class="stage-tabs" data-group="gap"><button data-tab="cuts"></button><button data-tab="curve"></button></div>
    <div data-part="cuts" class="fills gap"><div class="chart"></div></div>
    <div data-part="curve" class="fills gap"><div class="chart"></div></div>
    <div data-part="tree" class="fills"></div>
  </section>`;
const CHARTED = ["plane", "left", "gains", "cuts", "curve"];

class Screen {
  // `tabs` holds those that the viewer has chosen.
  constructor(parent, tabs, onPickNode) {
    this.tabs = tabs;
    this.root = parent.appendChild(Object.assign(document.createElement("div"), { className: "stage-body", innerHTML: SCREEN_MARKUP }));
    this.find = finder(this.root);
    this.part = (name) => this.find(`[data-part=${name}]`);
    this.resizing = new ResizeObserver((entries) => entries.forEach(({ target, contentRect }) => target.onResize(contentRect)));
    this.charts = Object.fromEntries(CHARTED.map((name) => [name, new Chart(this.part(name).querySelector(".chart"), this.resizing)]));
    this.tree = new TreeView(this.part("tree"), onPickNode);
  }

  // `picked` is the gain bar that was clicked, if any.
  show(frame, picked, canLeave) {
    const view = frame.picks[picked]?.view ?? frame.view;
    this.frame = picked === null ? frame : null;
    this.root.dataset.layout = frame.layout;
    Object.assign(this.find(".stage-onward"), { hidden: !(frame.onward && canLeave), href: frame.onward });
    const left = { rows: view.rows, plane: view.plane, every_cut: view.every_cut, code: frame.code, left: frame.left };
    const parts = {
      bench: view.bench, sums: view.sums, gains: frame.gains, tree: frame.tree,
      ...this.behindTabs("left", left, frame.prefers_plane ? "plane" : "rows"),
      ...this.behindTabs("gap", { cuts: view.cuts, curve: view.curve }, "cuts"),
    };
    for (const [name, content] of Object.entries(parts)) {
      const element = this.part(name);
      element.hidden = !content;
      if (name in this.charts) this.charts[name].show(content);
      else if (typeof content === "string" && content !== element.html) element.innerHTML = element.html = content; // escaped in Python
    }
    setText(this.find("[data-part=plane] .note"), view.plane?.heading);
    if (frame.gains) this.showPicks(frame, picked, canLeave);
    const side = this.find(frame.tree_is_under_rows ? ".stage-left" : ".stage-right");
    if (frame.tree && this.part("tree").parentElement !== side) side.append(this.part("tree"));
    if (frame.tree) this.tree.show({ drawing: frame.tree, current: frame.current, isOnStage: true }, frame.moment);
  }

  // Out of sight, for just as long as the charts and the tree need to find their size.
  async rehearse(frame, canLeave) {
    this.root.classList.add("rehearsing");
    this.show(frame, null, canLeave);
    for (let painted = 0; painted < 3; painted++) await new Promise(requestAnimationFrame);
    this.root.classList.remove("rehearsing");
  }

  // Of these parts, only that of the open tab is to be shown.
  behindTabs(group, parts, usual) {
    const names = Object.keys(parts).filter((name) => parts[name]);
    const open = [this.tabs[group], usual, ...names].find((name) => names.includes(name));
    this.find(`[data-group=${group}]`).hidden = !names.length;
    for (const [name, content] of Object.entries(parts)) {
      const tab = Object.assign(this.find(`[data-tab=${name}]`), { hidden: !content, ariaPressed: name === open });
      if (content?.heading && name !== "plane") setText(tab, name === "curve" && parts.cuts ? "The gap" : content.heading);
    }
    return Object.fromEntries(Object.keys(parts).map((name) => [name, name === open ? parts[name] : null]));
  }

  // The bars are a chart; these buttons lie over them.
  showPicks({ gains, gains_note, picks, in_sight, rivals }, picked, canFollow) {
    const holder = this.find(".picks");
    setText(this.find(".gains .heading"), gains.heading);
    setText(this.find(".gains .note"), gains_note);
    const button = ({ label }, value) => Object.assign(document.createElement("button"), { textContent: label, value });
    const others = Object.assign(this.find(".rivals"), { hidden: !(canFollow && rivals.length) });
    if (!others.hidden) others.replaceChildren("Your book took another? Follow ", ...rivals.map(button));
    holder.parentElement.style.setProperty("--bars", picks.length);
    while (holder.children.length > picks.length) holder.lastChild.remove();
    picks.forEach(({ name, view }, place) => {
      const button = holder.children[place] ?? holder.appendChild(document.createElement("button"));
      Object.assign(button, { value: place, disabled: !view, ariaLabel: name, ariaPressed: place === (picked ?? in_sight) });
    });
  }

  remove() {
    this.resizing.disconnect();
    this.tree.remove();
    Object.values(this.charts).forEach((chart) => chart.remove());
  }
}

function finder(root) {
  const found = {};
  return (selector) => (found[selector] ??= root.querySelector(selector));
}

function setText(element, text = "") {
  if (element.textContent !== text) element.textContent = text;
}
