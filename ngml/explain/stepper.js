// The stepper: <ngml-stepper-3 data-trace="JSON">, as _trace.py writes it. Every text from the
// trace goes in as a text node. Colours are mixed from the page's own, so they suit light and dark.
(() => {
  const TAG = "ngml-stepper-3";
  if (customElements.get(TAG)) return;

  const TEMPLATE = `<style>
    :host { display: block; margin: 1em 0; min-width: 0; width: 100%; container-type: inline-size; }
    * { box-sizing: border-box; }
    .stepper {
      --rule: 1px solid color-mix(in srgb, currentColor 25%, transparent);
      --dim: color-mix(in srgb, currentColor 72%, transparent);
      --accent: color-mix(in srgb, #1478ff 65%, currentColor);
      --mono: 13px / 1.5 ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace;
      border: var(--rule); border-radius: 4px; font: 14px / 1.4 system-ui, sans-serif;
      text-align: left; white-space: normal;
    }
    :focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
    button { color: inherit; background: none; font: inherit; cursor: pointer; }
    button, input { touch-action: manipulation; }
    .bar { display: flex; flex-wrap: wrap; align-items: center; gap: 0 6px; padding: 8px 8px 0; }
    .bar button { min-width: 60px; height: 34px; border: var(--rule); border-radius: 4px; }
    .bar button { color: var(--accent); user-select: none; -webkit-user-select: none; }
    .bar [aria-disabled="true"] { color: inherit; opacity: 0.45; cursor: default; }
    .position { display: flex; flex: 1 1 240px; align-items: center; gap: 8px; }
    input { flex: 1; min-width: 0; height: 34px; accent-color: var(--accent); }
    .count { min-width: 8.5em; text-align: right; font-variant-numeric: tabular-nums; }
    .stack { display: flex; align-items: center; padding: 0 8px; overflow-x: auto; }
    .stack { height: 40px; white-space: nowrap; color: var(--dim); scrollbar-width: thin; }
    .stack button { border: 0; padding: 6px; font: var(--mono); color: var(--accent); }
    .stack button:first-child { padding-left: 2px; }
    .stack [aria-current="true"] { font-weight: bold; color: inherit; }
    .module { margin-left: auto; padding-left: 12px; font-size: 12px; }
    .panes { display: grid; grid-template-columns: 3fr 2fr; border-top: var(--rule); }
    .source, .variables { --tallest: 400px; position: relative; min-width: 0; overflow: auto; }
    .source, .variables { max-height: var(--tallest); min-height: min(var(--grown), var(--tallest)); }
    .source { padding: 6px 6px 6px 0; font: var(--mono); }
    .line { display: flex; border-left: 3px solid transparent; }
    .line::before { content: attr(data-number); flex: 0 0 4ch; margin-right: 1ch; }
    .line::before { text-align: right; color: var(--dim); }
    .line code { font: inherit; white-space: pre-wrap; overflow-wrap: anywhere; }
    .line code { padding-left: var(--hang); text-indent: calc(-1 * var(--hang)); }
    .runs { cursor: pointer; }
    .runs:hover:not(.lit) { background: #8882; }
    .lit { background: #1478ff2b; border-color: var(--accent); }
    .lit.raises { background: #ff525230; border-color: #ff5252; }
    .comment { color: var(--dim); }
    .keyword { color: color-mix(in srgb, #b030e0 65%, currentColor); }
    .variables { display: flex; flex-wrap: wrap; align-content: start; align-items: start; }
    .variables { gap: 6px; padding: 8px; border-left: var(--rule); font: var(--mono); }
    .variable { max-width: 100%; padding: 2px 6px; border: var(--rule); border-radius: 4px; }
    .variable { overflow-x: auto; }
    .text { white-space: pre-wrap; overflow-wrap: anywhere; }
    .kind { color: var(--dim); font-size: 11px; }
    .change { white-space: pre-wrap; overflow-wrap: anywhere; }
    .doubt { color: var(--dim); }
    .changed { border-color: #d08700; box-shadow: inset 3px 0 #d08700; }
    .outcome { border-color: var(--accent); background: #1478ff2b; }
    .outcome.raises { border-color: #ff5252; background: #ff525230; }
    mark { background: #ffb30055; color: inherit; border-radius: 2px; }
    table { margin: 2px 0 4px; padding: 0 2px; border-spacing: 0; font: inherit; }
    table { border: solid; border-width: 0 1.5px; border-radius: 6px; }
    td { padding: 0 0.6ch; text-align: right; white-space: nowrap; }
    p { margin: 0; padding: 6px 8px; border-top: var(--rule); overflow-wrap: anywhere; }
    .news { min-height: 2.8em; box-sizing: content-box; }
    .news b { font-weight: 600; color: var(--accent); }
    .help { color: var(--dim); font-size: 12px; }
    .spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
    @container (max-width: 600px) {
      .panes { grid-template-columns: 1fr; }
      .source, .variables { --tallest: clamp(110px, 50svh - 200px, 270px); font-size: 12px; }
      .stack { height: 32px; }
      .variables { border-left: 0; border-top: var(--rule); }
      .bar button { flex: 1 1 20%; }
    }
    @media (pointer: coarse) { .bar button, input { height: 44px; } .keys { display: none; } }
    @media (forced-colors: active) { .line:not(.lit) { border-color: Canvas; } }
  </style>
  <div class="stepper" role="group" aria-label="Stepper" tabindex="-1">
    <div class="bar">
      <button data-move="back" title="Go back one step (←)">Back</button>
      <button data-move="step" title="Run this line, and go into its calls (→)">Step</button>
      <button data-move="over" title="Run this line and its calls (Shift →)">Over</button>
      <button data-move="out" title="Run until this function returns or yields">Out</button>
      <div class="position">
        <input type="range" min="0" aria-label="Step"><span class="count"></span>
      </div>
    </div>
    <div class="stack" role="group" aria-label="Call stack"></div>
    <div class="panes">
      <div class="source" role="group" aria-label="Source"></div>
      <div class="variables" role="group" aria-label="Variables"></div>
    </div>
    <p class="news"><b></b> <span class="when"></span></p>
    <p class="help"><mark>Marked</mark> values have just changed. Click a line to go to its next run.
      <span class="keys">Keys: ← and →; with Shift, over calls.</span></p>
    <div class="spoken" aria-live="polite"></div>
  </div>`;

  const KEYWORDS = `and as assert break class continue def del elif else except finally for from
    if import in is lambda not or pass raise return try while with yield`.split(/\s+/);
  const NO_SOURCE = "(Python kept no source for this line.)";

  function make(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) element.className = className;
    element.append(...children);
    return element;
  }

  // Each step, with the step that called its function and its neighbours in the same call.
  function readSteps({ steps: rows, parts }) {
    const steps = [];
    const latest = new Map();
    for (const [call, caller, listing, first, last, variables, outcome, folded, changes] of rows) {
      const [module, name, lines] = parts[listing];
      const step = { module, name, lines, first, last, folded, outcome: parts[outcome] };
      step.number = steps.length;
      step.variables = new Map(variables.map((number) => parts[number]));
      step.changes = changes.map((number) => parts[number]);
      step.caller = steps[caller];
      step.depth = step.caller ? step.caller.depth + 1 : 0;
      step.before = latest.get(call);
      if (step.before) step.before.after = step;
      latest.set(call, step);
      steps.push(step);
    }
    return steps;
  }

  function coloured(text) {
    return text.split(/("[^"]*"|'[^']*'|#.*|\w+)/).map((word) => {
      if (word.startsWith("#")) return make("span", "comment", word);
      return KEYWORDS.includes(word) ? make("span", "keyword", word) : word;
    });
  }

  function sourceLines(step) {
    const lines = Object.entries({ [step.first]: NO_SOURCE, ...step.lines });
    const indent = (text) => text.search(/\S|$/);
    const margin = Math.min(...lines.filter(([, text]) => text).map(([, text]) => indent(text)));
    return lines.map(([number, whole]) => {
      const text = whole.slice(margin);
      const line = make("div", "line", make("code", "", ...coloured(text)));
      line.dataset.number = number;
      line.style.setProperty("--hang", `${Math.min(indent(text), 16) + 2}ch`);
      if (step.first <= number && number <= step.last) {
        line.classList.add("lit");
        line.classList.toggle("raises", step.outcome?.[0] === "raises");
      }
      return line;
    });
  }

  // A value is a text, or {kind, cells}. What differs from the old value is marked.
  function variable(name, value, old, sign = " = ") {
    const marked = (text, oldText) => (text === oldText ? text : make("mark", "", text));
    const box = make("div", "variable", make("b", "", name));
    box.dataset.name = name;
    box.classList.toggle("changed", JSON.stringify(value) !== JSON.stringify(old));
    if (typeof value === "string") {
      box.append(value.includes("\n") ? make("br") : sign, make("span", "text", marked(value, old)));
      return box;
    }
    const rows = value.cells.map((row, i) =>
      make("tr", "", ...row.map((cell, j) => make("td", "", marked(cell, old?.cells?.[i]?.[j])))),
    );
    const caption = value.kind.replace(/ (Matrix|Vector)$/, "");
    box.title = value.kind;
    box.append(" ", make("span", "kind", caption), make("table", "", ...rows));
    return box;
  }

  // A change that a value's brief form hides goes under it. A deleted variable gets a box for this.
  function addChanges(boxes, changes) {
    for (const [name, text, isSure] of changes) {
      let box = boxes.find(({ dataset }) => dataset.name === name);
      if (!box) {
        box = make("div", "variable");
        box.dataset.name = name;
        boxes.push(box);
      }
      box.append(make("div", "change", isSure ? make("mark", "", text) : text));
      box.lastChild.classList.toggle("doubt", !isSure);
      box.classList.add(isSure ? "changed" : "doubted");
    }
  }

  function variableBoxes(step) {
    const old = (step.before ?? step).variables;
    const boxes = [...step.variables].map(([name, value]) => variable(name, value, old.get(name)));
    addChanges(boxes, step.changes);
    if (step.outcome) {
      const [verb, value] = step.outcome;
      const isEnd = step.name === "<module>" && value === "None";
      boxes.push(isEnd ? variable("The end", "", "", "") : variable(verb, value, value, " "));
      boxes.at(-1).classList.add("outcome", verb);
    }
    return boxes;
  }

  function whatHappens(step, isCurrent) {
    if (!isCurrent) return "The lit line is running.";
    if (step.outcome?.[0] === "yields") {
      const onward = step.after ? " Over goes on when it resumes." : "";
      return `${step.name} pauses at the lit line until it is asked for its next value.${onward}`;
    }
    if (step.outcome) return "The lit line has run.";
    const resumes = step.before?.outcome?.[0] === "yields" ? `${step.name} resumes. ` : "";
    return `${resumes}The lit line runs next.`;
  }

  // Scroll the pane, and never the page, until these elements show. The first matters most.
  function reveal(pane, elements) {
    for (const { offsetTop, offsetHeight } of [...elements].reverse()) {
      const least = offsetTop + offsetHeight + 24 - pane.clientHeight;
      pane.scrollTop = Math.min(Math.max(pane.scrollTop, least), offsetTop - 24);
    }
  }

  // Phones hide scroll bars, so a shadow marks each edge beyond which there is more.
  function shadeEdges(box) {
    const edges = [
      [box.scrollTop, "0 12px"],
      [box.scrollLeft, "12px 0"],
      [box.scrollHeight - box.clientHeight - box.scrollTop, "0 -12px"],
      [box.scrollWidth - box.clientWidth - box.scrollLeft, "-12px 0"],
    ];
    const shadows = edges.filter(([hidden]) => hidden > 8);
    box.style.boxShadow = shadows.map(([, side]) => `inset ${side} 8px -10px var(--dim)`).join();
  }

  class Stepper extends HTMLElement {
    connectedCallback() {
      if (this.shadowRoot) return;
      const trace = JSON.parse(this.dataset.trace);
      this.steps = readSteps(trace);
      if (!this.steps.length) return; // The transcript stays, and says why.
      this.attachShadow({ mode: "open" }).innerHTML = TEMPLATE;
      this.setAttribute("data-lm-suppress-shortcuts", "true"); // Jupyter leaves the keys to us.
      this.find(".help").before(...trace.notes.map((note) => make("p", "note", note)));
      const slider = this.find("input");
      slider.max = this.steps.length - 1;
      slider.oninput = () => this.go(slider.valueAsNumber);
      for (const button of this.shadowRoot.querySelectorAll("[data-move]"))
        button.onclick = () => this.go(this.target(button.dataset.move));
      this.find(".stepper").onkeydown = (event) => this.press(event);
      this.shadowRoot.addEventListener("scroll", (event) => shadeEdges(event.target), true);
      this.go(0);
    }

    focus() {
      this.shadowRoot?.querySelector(".stepper").focus({ preventScroll: true });
    }

    find(selector) {
      return this.shadowRoot.querySelector(selector);
    }

    press(event) {
      const [left, right] = event.shiftKey ? ["backOver", "over"] : ["back", "step"];
      const move = { ArrowLeft: left, ArrowRight: right, Home: "start", End: "end" }[event.key];
      if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      event.stopPropagation();
      if (!this.find(".bar").contains(event.target)) this.focus();
      this.go(this.target(move));
    }

    // The number of the step that a move leads to.
    target(move) {
      const { steps, at } = this;
      const step = steps[at];
      const end = steps.length - 1;
      let last = step; // where this function next returns or yields, if the trace has that
      while (last.after && !/returns|yields/.test(last.outcome?.[0])) last = last.after;
      const next = steps.findIndex(({ number, depth }) => number > at && depth < step.depth);
      const outside = next < 0 ? end : next;
      const moves = {
        start: () => 0,
        end: () => end,
        back: () => at - 1,
        step: () => at + 1,
        backOver: () => (step.before ?? step.caller)?.number ?? at - 1,
        over: () => step.after?.number ?? (step.outcome ? at + 1 : outside),
        out: () => (last === step ? outside : last.number),
      };
      return Math.max(0, Math.min(end, moves[move]()));
    }

    // The next step that runs this line of this function. After the last, the first again.
    runOf({ lines }, line) {
      const order = [...this.steps.slice(this.at + 1), ...this.steps];
      const has = ({ first, last }) => first <= line && line <= last;
      return order.find((step) => step.lines === lines && !step.outcome && has(step));
    }

    go(at) {
      this.at = at;
      const step = this.steps[at];
      const count = `${at + 1} of ${this.steps.length}`;
      this.find("input").value = at;
      this.find("input").setAttribute("aria-valuetext", count);
      this.find(".count").textContent = `Step ${count}`;
      for (const button of this.shadowRoot.querySelectorAll("[data-move]"))
        button.setAttribute("aria-disabled", this.target(button.dataset.move) === at);
      this.showStack(step);
      const news = this.show(step).map((box) => box.innerText);
      const line = step.lines[step.first] ?? `line ${step.first}`;
      this.find(".spoken").textContent = [...news, `${step.name}: ${line.trim()}`].join(". ");
    }

    // A button for each call that led here. It shows that function as it was when it called.
    showStack(innermost) {
      const calls = [];
      for (let step = innermost; step; step = step.caller) {
        const button = make("button", "", step.name === "<module>" ? "top level" : step.name);
        button.onclick = () => this.show(step);
        button.step = step;
        calls.unshift(...(step.caller ? ["›", button] : [button]));
      }
      this.find(".stack").replaceChildren(...calls, make("span", "module"));
    }

    // Show one step's source and variables. Returns the boxes of what is new.
    show(step) {
      const [stack, source, variables] = [".stack", ".source", ".variables"].map(this.find, this);
      this.find(".module").textContent = step.module === "__main__" ? "your code" : step.module;
      const isCurrent = step === this.steps[this.at];
      this.find(".news b").textContent = step.folded && `Left out: ${step.folded}.`;
      this.find(".when").textContent = whatHappens(step, isCurrent);
      for (const button of stack.querySelectorAll("button"))
        button.setAttribute("aria-current", button.step === step);
      if (isCurrent) stack.scrollLeft = stack.scrollWidth;
      source.replaceChildren(...sourceLines(step));
      for (const line of source.children) {
        const run = this.runOf(step, Number(line.dataset.number));
        line.classList.toggle("runs", Boolean(run));
        line.onclick = () => run && getSelection().isCollapsed && this.go(run.number);
      }
      variables.replaceChildren(...variableBoxes(step));
      // The panes only grow, so that the page does not jump at each step.
      for (const pane of [source, variables])
        pane.style.setProperty("--grown", `${pane.offsetHeight}px`);
      const news = [...variables.querySelectorAll(".changed, .doubted, .outcome")];
      reveal(source, source.querySelectorAll(".lit"));
      reveal(variables, step.outcome ? news.slice(-1) : news);
      [stack, source, variables, ...variables.children].forEach(shadeEdges);
      return news;
    }
  }

  // While nothing else has the keys, ← and → go to the first stepper in view.
  addEventListener("keydown", (event) => {
    if (event.target !== document.body || !/^Arrow(Left|Right)$/.test(event.key)) return;
    const inView = ({ top, bottom }) => top < innerHeight && bottom > 0;
    const all = [...document.querySelectorAll(TAG)].filter(({ shadowRoot }) => shadowRoot);
    all.find((stepper) => inView(stepper.getBoundingClientRect()))?.press(event);
  });

  customElements.define(TAG, Stepper);
})();
