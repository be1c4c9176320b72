// Lets the reader step through each witness of a report, beside its source. Diagrams and sources
// can be very long, so only the part in view is in the document.

"use strict";

/** Around the diagram, and around the row of the current step. In pixels, as all lengths are. */
const MARGIN = 16;
const BAND_PADDING = 6;
/** Of a line of source, as report.css sets it. */
const LINE_HEIGHT = 20;
/** How far beyond the view things are still shown, so that scrolling uncovers no gap. */
const OVERSCAN = 400;
/** A longer line of source is cut to this many characters, around the step. */
const LONGEST_LINE = 1000;

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

function textElement(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function clamp(value, low, high) {
  return Math.max(low, Math.min(value, high));
}

/** Spells out the characters that a browser would hide or obey. */
function visible(characters) {
  const hidden = /(?!\t|\u200c|\u200d)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;
  return characters.join("").replace(hidden, (found) => {
    return `<U+${found.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}>`;
  });
}

/** Scrolls to put the stretch from `start` to `end` in the middle, unless it is in view. */
function reveal(pane, property, start, end, viewSize) {
  if (start < pane[property] || end > pane[property] + viewSize) {
    pane[property] = Math.min(start, (start + end - viewSize) / 2);
  }
}

/** Calls `render` whenever another part of the pane comes into view. */
function followView(pane, render) {
  pane.addEventListener("scroll", render);
  new ResizeObserver(render).observe(pane);
}

const sources = new Map();

function sourceNumbered(number) {
  if (!sources.has(number)) {
    const { name, text } = JSON.parse(document.getElementById(`source-${number}`).textContent);
    sources.set(number, { name, lines: text.split(/\r\n|\r|\n/) });
  }
  return sources.get(number);
}

class SourcePane {
  constructor(element) {
    this.place = element.querySelector(".place");
    this.pane = element.querySelector(".text");
    this.lines = element.querySelector(".lines");
    this.step = {};
    this.source = { lines: [] };
    followView(this.pane, () => this.render());
  }

  show(step) {
    this.step = step;
    if (step.source === undefined) {
      this.place.textContent = "This step has no place in the source";
      this.render();
      return;
    }
    this.source = sourceNumbered(step.source);
    this.place.textContent = `${this.source.name}:${step.line + 1}`;
    this.lines.style.height = `${this.source.lines.length * LINE_HEIGHT}px`;
    this.lines.style.setProperty("--digits", String(this.source.lines.length).length);
    const above = (step.line - 1) * LINE_HEIGHT;
    reveal(this.pane, "scrollTop", above, above + 3 * LINE_HEIGHT, this.pane.clientHeight);
    this.render();
    const mark = this.lines.querySelector("mark");
    // Past a million lines or so, a browser does not scroll any further.
    if (!mark) return;
    const right = mark.offsetLeft + Math.min(mark.offsetWidth, this.pane.clientWidth / 2);
    this.pane.scrollLeft = right + MARGIN - this.pane.clientWidth;
  }

  render() {
    const { scrollTop, clientHeight } = this.pane;
    const first = Math.max(0, Math.floor((scrollTop - OVERSCAN) / LINE_HEIGHT));
    const last = Math.ceil((scrollTop + clientHeight + OVERSCAN) / LINE_HEIGHT);
    const shown = this.source.lines.slice(first, last);
    this.lines.style.paddingTop = `${first * LINE_HEIGHT}px`;
    this.lines.replaceChildren(...shown.map((text, offset) => this.line(text, first + offset)));
  }

  line(text, index) {
    const isCurrent = index === this.step.line;
    const { column = 0, endColumn = Infinity } = isCurrent ? this.step : {};
    const start = Math.max(0, column - LONGEST_LINE / 2);
    const end = start + LONGEST_LINE;
    // A character takes at most two units of a string.
    const characters = Array.from(text.slice(0, 2 * end + 1));
    const part = (from, to) => visible(characters.slice(from, Math.min(to, end)));

    const line = textElement("div", start > 0 ? "…" : "", isCurrent ? "line current" : "line");
    line.dataset.number = index + 1;
    if (isCurrent) {
      const mark = textElement("mark", part(column, endColumn));
      line.append(part(start, column), mark, part(endColumn, end));
    } else {
      line.append(part(start, end));
    }
    if (characters.length > end) line.append("…");
    return line;
  }
}

class DiagramPane {
  /** `choose` is told the index of a step that is clicked. */
  constructor(pane, witness, choose) {
    this.pane = pane;
    this.witness = witness;
    this.body = pane.querySelector(".body");
    this.left = witness.left - MARGIN;
    const width = witness.right + MARGIN - this.left;
    const fit = (svg, top, height) => {
      const viewBox = [this.left - 0.5, top - 0.5, width, height].join(" ");
      setAttributes(svg, { width, height, viewBox });
    };

    const headings = pane.querySelector(".headings");
    this.headingHeight = witness.headingHeight + MARGIN / 2 + 1;
    fit(headings, -MARGIN / 2, this.headingHeight);
    fit(this.body, 0, witness.height);
    headings.innerHTML = witness.headings;
    pane.querySelector(".lifelines").innerHTML = witness.lifelines;
    this.band = pane.querySelector(".band");
    setAttributes(this.band, { x: this.left + MARGIN / 2, width: width - MARGIN });

    followView(pane, () => this.render());
    this.body.addEventListener("click", (event) => {
      const box = this.body.getBoundingClientRect();
      choose(this.stepNearest(event.clientX - box.left + this.left, event.clientY - box.top));
    });
  }

  /** In the nearest row, and there the nearer end of an arrow. */
  stepNearest(x, y) {
    const { rows, steps } = this.witness;
    let best = { index: 0, down: Infinity, across: Infinity };
    steps.forEach((step, index) => {
      const down = Math.abs(y - clamp(y, rows[step.row].top, rows[step.row].bottom));
      const across = Math.abs(x - step.x);
      if (down < best.down || (down === best.down && across < best.across)) {
        best = { index, down, across };
      }
    });
    return best.index;
  }

  show(step) {
    const { top, bottom, level } = this.witness.rows[step.row];
    setAttributes(this.band, {
      y: top - BAND_PADDING,
      height: bottom - top + 2 * BAND_PADDING,
    });
    const { x } = step;
    const spot = this.body.querySelector(".spot");
    setAttributes(spot, x === undefined ? { r: 0 } : { r: BAND_PADDING, cx: x, cy: level });

    const { clientWidth, clientHeight } = this.pane;
    const viewHeight = clientHeight - this.headingHeight;
    reveal(this.pane, "scrollTop", top - MARGIN, bottom + MARGIN, viewHeight);
    if (x !== undefined) {
      reveal(this.pane, "scrollLeft", x - this.left - MARGIN, x - this.left + MARGIN, clientWidth);
    }
    this.render();
  }

  render() {
    const top = this.pane.scrollTop - OVERSCAN;
    const bottom = this.pane.scrollTop + this.pane.clientHeight + OVERSCAN;
    const shown = this.witness.rows.filter((row) => row.reach >= top && row.top <= bottom);
    // Parley has escaped the text in these.
    this.body.querySelector(".rows").innerHTML = shown.map((row) => row.svg).join("");
  }
}

class Viewer {
  /** Makes a viewer at the end of the `details` element that holds a witness. */
  constructor(details) {
    const witness = JSON.parse(details.querySelector(".witness-data").textContent);
    const root = document.getElementById("viewer").content.firstElementChild.cloneNode(true);
    details.append(root);
    this.root = root;
    this.steps = witness.steps;
    this.status = root.querySelector("[role=status]");
    this.slider = root.querySelector("input");
    this.buttons = root.querySelectorAll("button");
    this.source = new SourcePane(root.querySelector(".source"));
    const diagram = root.querySelector(".diagram");
    this.diagram = new DiagramPane(diagram, witness, (index) => this.goTo(index));
    root.classList.toggle("no-steps", this.steps.length === 0);
    root.classList.toggle("no-source", this.steps.every((step) => step.source === undefined));

    this.slider.max = this.steps.length;
    this.slider.addEventListener("input", () => this.goTo(this.slider.valueAsNumber - 1));
    for (const button of this.buttons) {
      button.addEventListener("click", () => this.moveTo(this.targetOf(button.dataset.key)));
    }
    // In the source, the keys scroll.
    for (const element of [diagram, ...this.buttons]) {
      element.addEventListener("keydown", (event) => this.press(event));
    }
    this.goTo(0);
  }

  /** The index of the step that a key leads to, or NaN. */
  targetOf(key) {
    const distances = {
      Home: -Infinity, PageUp: -10, ArrowUp: -1, ArrowLeft: -1,
      End: Infinity, PageDown: 10, ArrowDown: 1, ArrowRight: 1,
    };
    return clamp(this.current + distances[key], 0, this.steps.length - 1);
  }

  press(event) {
    const target = this.targetOf(event.key);
    if (Number.isNaN(target) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.moveTo(target);
  }

  /** Also scrolls the page, as the step may be below the edge of the window. */
  moveTo(index) {
    this.goTo(index);
    this.root.scrollIntoView({ block: "nearest" });
  }

  goTo(index) {
    const step = this.steps[index];
    if (!step) return;
    this.current = index;
    this.slider.value = index + 1;
    // A button that is disabled outright would lose the keyboard's focus.
    for (const button of this.buttons) {
      button.setAttribute("aria-disabled", this.targetOf(button.dataset.key) === index);
    }
    this.status.replaceChildren(
      textElement("span", `Step ${index + 1} of ${this.steps.length}: `, "count"),
      textElement("span", step.text),
      textElement("span", step.remark ? ` (${step.remark})` : "", "remark"),
    );
    this.diagram.show(step);
    this.source.show(step);
  }
}

/** Builds each viewer once it is open and about to come into view. */
function startViewers() {
  const start = (details) => {
    if (details.open && !details.querySelector(".viewer")) new Viewer(details);
  };
  const startThoseNear = (entries) => {
    for (const entry of entries) if (entry.isIntersecting) start(entry.target);
  };
  const observer = new IntersectionObserver(startThoseNear, { rootMargin: `${OVERSCAN}px` });
  for (const details of document.querySelectorAll("details")) {
    observer.observe(details);
    details.addEventListener("focusin", () => start(details));
    if (!details.open) details.addEventListener("toggle", () => start(details));
  }
}

startViewers();
