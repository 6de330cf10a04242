// Shows Altair's specs. Each is compiled once; after that a step only swaps its rows.

const CHART_FONT = 14;
const CHART_MARGINS = { left: 40, right: 16, top: 22, bottom: 44 };
const CHART_STYLE = { aria: false, background: null, view: { stroke: null }, axis: { domainColor: "#8a90a0", tickColor: "#8a90a0" } };
const specNames = new WeakMap();

class Chart {
  constructor(element, resizing) {
    Object.assign(this, { element, views: new Map(), size: { width: 300, height: 200 }, scale: 1 });
    element.onResize = ({ width, height }) => {
      if (!width) return;
      // Drawn small and scaled up, so that its text is the size of the stage's own.
      this.scale = Math.max(1, parseFloat(getComputedStyle(element).fontSize) / CHART_FONT);
      this.size = { width: Math.floor(width / this.scale), height: Math.floor(height / this.scale) };
      this.show(this.plot);
    };
    resizing.observe(element);
  }

  show(plot) {
    this.plot = plot;
    if (!plot || !window.vegaEmbed) return;
    const shown = this.prepare(plot.spec);
    for (const other of this.views.values()) other.holder.hidden = other !== shown;
    const { view, margins } = shown;
    if (!view) return; // it is shown as soon as it is ready
    const size = `${this.size.width} ${this.size.height} ${this.scale}`;
    const changed = Object.entries(plot.data).filter(([name, rows]) => shown.data[name] !== rows);
    if (size === shown.size && !changed.length) return;
    if (size !== shown.size) {
      view.width(Math.max(20, this.size.width - margins.left - margins.right));
      view.height(Math.max(20, this.size.height - margins.top - margins.bottom));
      shown.holder.style.transform = `scale(${this.scale})`;
    }
    for (const [name, rows] of changed) view.data(name, rows.map((row) => ({ ...row })));
    Object.assign(shown, { size, data: plot.data });
    view.runAsync();
  }

  prepare(spec) {
    if (!specNames.has(spec)) specNames.set(spec, JSON.stringify(spec));
    const name = specNames.get(spec);
    if (!this.views.has(name)) {
      const margins = spec.usermeta?.isBare ? { left: 0, right: 0, top: 0, bottom: 0 } : CHART_MARGINS;
      const sized = { ...JSON.parse(name), width: 100, height: 100, autosize: "none", padding: margins };
      const holder = this.element.appendChild(Object.assign(document.createElement("div"), { hidden: true }));
      const prepared = { holder, margins, data: {} };
      this.views.set(name, prepared);
      vegaEmbed(holder, sized, { renderer: "svg", actions: false, defaultStyle: false, hover: false, logLevel: 1, config: CHART_STYLE }).then(({ view }) => {
        prepared.view = view;
        this.show(this.plot);
      });
    }
    return this.views.get(name);
  }

  remove() {
    for (const { view } of this.views.values()) view?.finalize();
  }
}
