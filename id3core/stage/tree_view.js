// Shows a tree that Graphviz has laid out. A step only switches classes, so nothing jumps.

const READABLE = 0.8; // the smallest scale at which a tree is fitted rather than panned
const STILL = 0.55; // and the same for a tree that is not being stepped through
const SMALLEST = 0.42; // how far it shrinks to show all the branches of the current node
const LARGEST = 1.7;
const TALLEST = 1000;
const MARGIN = 14;

const TREE_MARKUP = `
  <div class="tree-canvas"></div>
  <div class="tree-tools">
    <button data-zoom="1.3" aria-label="Zoom in">+</button>
    <button data-zoom="0.77" aria-label="Zoom out">−</button>
    <button aria-label="Fit the whole tree">Fit</button>
  </div>`;

class TreeView {
  constructor(parent, onPick) {
    this.onPick = onPick;
    this.root = parent.appendChild(document.createElement("div"));
    Object.assign(this.root, { className: "tree", role: "group", ariaLabel: "Decision tree" });
    this.root.innerHTML = TREE_MARKUP;
    this.canvas = this.root.firstElementChild;
    this.camera = { x: 0, y: 0, scale: 1 };
    this.pointers = new Map();
    this.listening = new AbortController();
    this.listen({ signal: this.listening.signal, passive: false });
    this.resizing = new ResizeObserver(([{ contentRect }]) => {
      if (!contentRect.width) return;
      this.size = contentRect;
      this.unit = Math.max(1, parseFloat(getComputedStyle(this.root).fontSize) / 16); // more on a projector
      if (this.items) this.frame();
    });
    this.resizing.observe(this.root);
  }

  // Besides the `drawing`, data may name a `current` or `opened` item, and say whether the tree
  // `grows` taller to fit, whether one `canPick` any node, and whether it `isOnStage`. There it never
  // shrinks past reading, and where it stands depends only on the step.
  show(data, step = 1) {
    const isNew = data.drawing !== this.data?.drawing;
    Object.assign(this, { data, step });
    if (isNew) this.load(data.drawing);
    this.reveal();
    if (isNew) this.frame();
  }

  remove() {
    this.listening.abort();
    this.resizing.disconnect();
  }

  load({ svg, marks }) {
    const focused = this.canvas.querySelector(":focus")?.dataset.item;
    this.canvas.innerHTML = svg; // made by Graphviz from escaped labels
    const picture = this.canvas.firstElementChild;
    const { width, height } = (this.extent = picture.viewBox.baseVal);
    Object.assign(picture.style, { width: `${width}px`, height: `${height}px` });
    picture.querySelectorAll("title, .graph > polygon").forEach((element) => element.remove());
    const origin = picture.querySelector(".graph").transform.baseVal.consolidate().matrix;
    this.items = new Map();
    for (const [id, mark] of Object.entries(marks)) {
      const [node, edge] = [id, `to-${id}`].map((name) => picture.querySelector(`#${name}`));
      this.items.set(id, { ...mark, id, node, edge, ...this.prepare(node, id, origin) });
    }
    picture.querySelectorAll("[id]").forEach((element) => element.removeAttribute("id"));
    this.items.get(focused)?.node.focus({ preventScroll: true });
  }

  // The server measured the text in its own fonts, so here it is centred again.
  prepare(node, id, origin) {
    const outline = [...node.querySelectorAll("path")].at(-1);
    const numbers = outline.getAttribute("d").match(/-?[\d.]+/g).map(Number);
    const [xs, ys] = [0, 1].map((axis) => numbers.filter((_, place) => place % 2 === axis));
    const [left, right, top, bottom] = [xs, ys].flatMap((all) => [Math.min(...all), Math.max(...all)]);
    for (const text of node.querySelectorAll("text")) {
      text.setAttribute("x", (left + right) / 2);
      text.setAttribute("text-anchor", "middle");
    }
    outline.classList.add("outline");
    node.dataset.item = id;
    const heading = node.querySelector("text[font-weight=bold]");
    const box = { left: left + origin.e, right: right + origin.e, top: top + origin.f - 22, bottom: bottom + origin.f };
    return { heading, title: heading?.textContent, box };
  }

  // An item shows from `appears`, is current from `first` to `last`, and is open until `decided`.
  // A split may stand `asLeaf` for a time. Then all below it are gone, or faint while it is current.
  reveal() {
    const { step } = this;
    const items = [...this.items.values()];
    const current = this.items.get(this.data.current) ?? items.find((i) => i.first <= step && step <= i.last);
    const path = new Set();
    for (let item = current; item; item = this.items.get(item.above)) path.add(item);

    for (const item of items) {
      const above = this.items.get(item.above);
      item.isFolded = item.asLeaf?.from <= step && step < item.asLeaf.until;
      item.isFaint = Boolean(above?.isFaint || above?.isFolded);
      item.isGone = Boolean(above?.isGone || (above?.isFolded && above !== current));
      const isOpen = item.isOpen || step < item.decided;
      const states = { hidden: step < item.appears || item.isGone, fading: item.isFaint, "on-path": path.has(item) };
      for (const [name, isOn] of Object.entries(states)) {
        item.node.classList.toggle(name, isOn);
        item.edge?.classList.toggle(name, isOn);
      }
      item.node.classList.toggle("open", Boolean(isOpen));
      item.node.classList.toggle("current", item === current);
      const title = isOpen ? "?" : item.isFolded ? item.asLeaf.title : item.title;
      if (item.heading && item.heading.textContent !== title) item.heading.textContent = title;
      if (item.isFolded) item.node.style.setProperty("--leaf", item.asLeaf.colour);
      item.node.classList.toggle("pruned", item.isFolded);
      this.describe(item, isOpen ? "open" : title);
    }
    if (current !== this.current || step !== this.followed) {
      Object.assign(this, { current, followed: step });
      this.follow(!this.data.isOnStage);
    }
  }

  describe(item, title) {
    const words = title ? `${item.words}; ${title}` : item.words;
    if (item.node.ariaLabel === words) return;
    const isButton = this.canPick(item);
    Object.assign(item.node, { ariaLabel: words, role: isButton ? "button" : "img" });
    if (isButton) item.node.tabIndex = 0;
  }

  canPick(item) {
    return item.isStub || item.first !== undefined || this.data.canPick;
  }

  pick(target) {
    const item = this.items.get(target.closest("[data-item]")?.dataset.item);
    if (item && this.canPick(item)) this.onPick(item);
  }

  // The whole drawing if it can be read at that size, and otherwise the part that matters.
  frame(smallest = this.smallestWhole()) {
    if (!this.size?.width) return;
    const { width, height } = this.size;
    if (this.data.grows) {
      // A tree that stands still makes its box taller rather than lose its leaves.
      const across = Math.min(READABLE, (width - MARGIN) / this.extent.width);
      const needed = Math.ceil(this.extent.height * across + MARGIN + 2);
      this.root.style.minHeight = `${across >= STILL && needed < TALLEST ? needed : 0}px`;
    }
    const fitted = Math.min(this.scaleFor(this.extent), LARGEST * this.unit);
    this.isAutomatic = fitted < smallest;
    const scale = this.isAutomatic ? this.usualScale() : fitted;
    const x = (width - this.extent.width * scale) / 2;
    this.camera = { scale, x, y: Math.max(MARGIN / 2, (height - this.extent.height * scale) / 3) };
    this.follow(false);
  }

  smallestWhole() {
    if (this.unit > 1.4) return this.usualScale();
    const isStill = this.current?.first === undefined;
    return (isStill ? STILL : READABLE) * (this.size?.width < 480 && !this.data.isOnStage ? 0.7 : 1);
  }

  // The drawing's text is 15 px, and on a projector it must be no smaller than the text around it.
  usualScale() {
    return this.unit > 1.4 ? (this.unit * 16) / 15 : this.unit * (this.data.isOnStage ? 0.9 : 1);
  }

  scaleFor({ width, height }) {
    return Math.min((this.size.width - MARGIN) / width, (this.size.height - MARGIN) / height);
  }

  // Keeps a node and its branches in sight, and moves only if they are not.
  follow(isSmooth, item = this.items.get(this.data.opened) ?? this.current ?? this.items.values().next().value) {
    if (!this.size?.width) return;
    const { camera, size, extent } = this;
    const shown = (each) => !each.node.classList.contains("hidden");
    const children = [...this.items.values()].filter((each) => each.above === item.id && shown(each));
    let box = around([item, ...children]);
    const [least, most] = [this.data.isOnStage ? this.usualScale() : SMALLEST, this.usualScale()];
    const scale = this.isAutomatic ? Math.min(most, Math.max(least, this.scaleFor(box))) : camera.scale;
    if (this.scaleFor(box) < scale) box = around([item]);
    for (const [axis, length] of [["x", "width"], ["y", "height"]]) {
      const [from, span, whole] = [box[axis], box[length], extent[length]].map((at) => at * scale);
      const isInSight = from + camera[axis] >= 0 && from + span + camera[axis] <= size[length];
      const isNew = this.isAutomatic && !isSmooth;
      if (isInSight && scale === camera.scale && !isNew) continue;
      const centred = (size[length] - span) / 2 - from;
      const last = size[length] - whole - MARGIN / 2;
      const inBounds = last > MARGIN / 2 ? last / 2 : Math.min(MARGIN / 2, Math.max(last, centred));
      camera[axis] = axis === "x" && last < 0 ? centred : inBounds;
    }
    camera.scale = scale;
    this.move(isSmooth);
  }

  move(isSmooth) {
    const { x, y, scale } = this.camera;
    this.canvas.classList.toggle("gliding", isSmooth);
    this.root.classList.toggle("partial", this.isAutomatic);
    this.canvas.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }

  zoom(factor, x = this.size.width / 2, y = this.size.height / 2) {
    const { camera } = this;
    const scale = Math.min(5, Math.max(0.05, camera.scale * factor));
    this.isAutomatic = false;
    const ratio = scale / camera.scale;
    this.camera = { scale, x: x - (x - camera.x) * ratio, y: y - (y - camera.y) * ratio };
    this.move(false);
  }

  drag(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    const [dx, dy] = [event.clientX - before.clientX, event.clientY - before.clientY];
    if (!this.isDragging && Math.hypot(dx, dy) < 5) return;
    this.isDragging = true;
    const other = [...this.pointers.values()].find((each) => each !== before);
    this.pointers.set(event.pointerId, event);
    const apart = (one) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    if (other) return this.zoom(apart(event) / apart(before));
    this.camera.x += dx;
    this.camera.y += dy;
    this.move(false);
  }

  listen(options) {
    const on = (target, types, handler) => types.split(" ").forEach((type) => target.addEventListener(type, handler, options));
    on(window, "pointermove", (event) => this.drag(event));
    on(window, "pointerup pointercancel", (event) => this.pointers.delete(event.pointerId));
    on(this.root, "pointerdown", (event) => {
      this.isDragging = false;
      if (event.button === 0) this.pointers.set(event.pointerId, event);
    });
    on(this.canvas, "click", (event) => this.isDragging || this.pick(event.target));
    on(this.canvas, "keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.pick(event.target);
    });
    on(this.canvas, "focusin", ({ target }) => {
      if (target.matches(":focus-visible")) this.follow(true, this.items.get(target.dataset.item));
    });
    on(this.root, "wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return; // a plain wheel scrolls the page
      event.preventDefault();
      const corner = this.root.getBoundingClientRect();
      this.zoom(Math.exp(-event.deltaY / 300), event.clientX - corner.x, event.clientY - corner.y);
    });
    for (const button of this.root.querySelectorAll("button")) {
      on(button, "click", () => (button.dataset.zoom ? this.zoom(Number(button.dataset.zoom)) : this.frame(0)));
    }
  }
}

function around(items) {
  const edges = (side) => items.map(({ box }) => box[side]);
  const [x, y] = [Math.min(...edges("left")), Math.min(...edges("top"))];
  return { x, y, width: Math.max(...edges("right")) - x, height: Math.max(...edges("bottom")) - y };
}
