/* global cytoscape, dagre */
// Draws a lineage graph with cytoscape, laid out by dagre.

import { HEIGHT, WIDTH, colour, describe, picture, stateOf, visible } from "./cards.js";
import { OPENED_AT_ONCE, fold, isItem } from "./fold.js";

const MARGIN = 16;
const LARGEST_FIT = 1.1;

const style = () => [
  {
    selector: "node",
    style: {
      shape: "round-rectangle", width: WIDTH, height: HEIGHT, "border-width": 1, "background-fit": "contain", "overlay-opacity": 0,
    },
  },
  {
    selector: "node[image]",
    style: { "background-image": "data(image)", "background-color": "data(fill)", "border-color": "data(border)" },
  },
  { selector: "node.fold", style: { "border-style": "double", "border-width": 4 } },
  { selector: "node.marked", style: { "outline-width": 2, "outline-offset": 5, "outline-color": colour("accent") } },
  { selector: "node:selected", style: { "outline-width": 2, "outline-offset": 3, "outline-color": colour("ink") } },
  {
    selector: "edge",
    style: {
      width: 1.5, "curve-style": "bezier", "target-arrow-shape": "triangle", "line-style": "dashed", events: "no",
      "line-color": colour("line-strong"), "target-arrow-color": colour("line-strong"), "target-distance-from-node": 2,
    },
  },
  { selector: 'edge[type = "derived"]', style: { "line-style": "solid", width: 2 } },
  {
    selector: "edge[bends]",
    style: {
      "curve-style": "unbundled-bezier", "edge-distances": "node-position",
      "control-point-distances": "data(bends)", "control-point-weights": "data(weights)",
    },
  },
  { selector: "edge.TB", style: { "source-endpoint": "0% 50%", "target-endpoint": "0% -50%" } },
  { selector: "edge.LR", style: { "source-endpoint": "50% 0%", "target-endpoint": "-50% 0%" } },
  { selector: ".to-come", style: { opacity: 0.16 } },
];

/** Top to bottom or left to right, whichever leaves the boxes larger. */
function arrange({ boxes, links }, canvas) {
  const fit = (plan) => Math.min(canvas.clientWidth / plan.graph().width, canvas.clientHeight / plan.graph().height);
  const plans = ["TB", "LR"].map((rankdir) => {
    const plan = new dagre.graphlib.Graph().setGraph({ rankdir, nodesep: 18, ranksep: 30, edgesep: 14 });
    boxes.forEach((box) => plan.setNode(box.id, { width: WIDTH, height: HEIGHT }));
    links.forEach((link) => plan.setEdge(link.source, link.target, {}));
    dagre.layout(plan);
    return plan;
  });
  return fit(plans[1]) > fit(plans[0]) ? plans[1] : plans[0];
}

/** Dagre's way round the boxes between an edge's ends, as cytoscape takes it: along the straight line, and off it. */
function bends(plan, link) {
  const points = plan.edge(link.source, link.target).points.slice(1, -1);
  if (points.length < 2) return {};
  const [from, to] = [plan.node(link.source), plan.node(link.target)];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  return {
    weights: points.map(({ x, y }) => ((x - from.x) * dx + (y - from.y) * dy) / length ** 2),
    bends: points.map(({ x, y }) => ((y - from.y) * dx - (x - from.x) * dy) / length),
  };
}

export class Graph {
  #opened = new Map();
  #boxes = [];
  #moment;

  constructor(panel) {
    this.panel = panel;
    this.graph = JSON.parse(panel.dataset.graph);
    this.links = JSON.parse(panel.dataset.links);
    this.canvas = panel.querySelector(".canvas");
    this.cy = cytoscape({ container: this.canvas, style: style(), minZoom: 0.1, maxZoom: 2, boxSelectionEnabled: false, autoungrabify: true });
    this.cy.on("tap", "node", ({ target }) => this.#unfold(target));
    this.cy.on("select unselect", () => this.#inspect());
    this.canvas.addEventListener("keydown", (event) => this.#press(event));
    panel.querySelector('[data-do="fit"]').addEventListener("click", () => this.#fit());
    panel.querySelector('[data-do="fold"]').addEventListener("click", () => {
      this.#opened.clear();
      this.#draw();
    });
    new ResizeObserver(() => this.#fit()).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      this.cy.style(style());
      this.show(this.#moment);
    });
    this.#draw();
  }

  /** With the nodes as they stood just after an event, and what that event changed marked; or, with no moment, as it is now. */
  show(moment) {
    this.#moment = moment;
    const { sequence, nodes } = moment ?? this.graph;
    const states = nodes.map(stateOf);
    const reached = new Set(this.graph.edges.filter((edge) => edge.sequence === sequence).map((edge) => edge.to));
    const marked = (node) => sequence === undefined
      ? node.id === this.panel.dataset.focus
      : node.sequence === sequence || reached.has(node.node) || Boolean(node.holds?.some((hold) => hold.sequence === sequence));
    this.cy.batch(() => {
      for (const box of this.#boxes) {
        const card = describe(box, states, this.panel.dataset.noText);
        this.cy.$id(box.id).data({ card, ...picture(card) }).toggleClass("to-come", card.toCome).toggleClass("marked", box.members.some(marked));
      }
      this.cy.edges().forEach((edge) => void edge.toggleClass("to-come", edge.data("sequence") > sequence));
    });
    const tally = Map.groupBy(states.filter((state, node) => state && isItem(this.graph.nodes[node])), (state) => state);
    this.summary = [...tally].map(([state, all]) => `${all.length} ${state}`).join(" · ");
    this.#inspect();
  }

  #draw() {
    const folded = fold(this.graph, this.panel.dataset.focus, this.#opened);
    const plan = arrange(folded, this.canvas);
    this.#boxes = folded.boxes;
    this.cy.elements().remove();
    this.cy.add([
      ...folded.boxes.map((box) => ({ data: { id: box.id }, position: { x: plan.node(box.id).x, y: plan.node(box.id).y }, classes: box.key ? "fold" : "" })),
      ...folded.links.map((link) => ({ data: { ...link, ...bends(plan, link) }, classes: plan.graph().rankdir })),
    ]);
    this.panel.querySelector('[data-do="fold"]').hidden = this.#opened.size === 0;
    this.show(this.#moment);
    this.#fit();
  }

  #fit() {
    this.cy.resize().fit(undefined, MARGIN);
    this.cy.zoom(Math.min(this.cy.zoom(), LARGEST_FIT));
    this.cy.center();
  }

  #boxOf(element) {
    return this.#boxes.find((box) => box.id === element.id());
  }

  #unfold(element) {
    const key = this.#boxOf(element)?.key;
    if (key) {
      this.#opened.set(key, (this.#opened.get(key) ?? 0) + OPENED_AT_ONCE);
      this.#draw();
    }
  }

  #press(event) {
    const selected = this.cy.$("node:selected");
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      const inOrder = this.#boxes.toSorted((a, b) => a.members[0].sequence - b.members[0].sequence);
      const place = inOrder.indexOf(this.#boxOf(selected));
      selected.unselect();
      this.cy.$id(inOrder.at(place < 0 ? 0 : (place + step) % inOrder.length).id).select();
    } else if (event.key === "Enter") {
      this.panel.querySelector(".inspector a")?.click();
      this.#unfold(selected);
    }
  }

  #inspect() {
    const inspector = this.panel.querySelector(".inspector");
    const selected = this.cy.$("node:selected");
    const box = this.#boxOf(selected);
    if (!box) {
      inspector.textContent = `${this.summary}. Select a node to read it.`;
      return;
    }
    const [node] = box.members;
    const { kind, state, lines } = selected.data("card");
    const element = (name, properties) => Object.assign(document.createElement(name), properties);
    inspector.replaceChildren(
      element("span", { className: "kind", textContent: kind }),
      box.key ? `${lines[0]} ` : element("a", { className: "id", href: this.links[node.node], textContent: visible(node.id) }),
      element("span", { textContent: state ?? "not yet" }),
      element("bdi", { textContent: lines[node.type === "action" && !box.key ? 0 : 1] }),
    );
  }
}
