// Starts a page's graph and, on an incident's, ties it to the timeline and the slider.

import { ask } from "./forms.js";
import { Graph } from "./graph.js";

const MILLISECONDS_A_STEP = 800;

const keyOf = (node) => `${node.type} ${node.revision} ${node.id}`;

/** The server's word on each of the graph's nodes just after an event. One that is yet to come is undefined. */
function nodesAt(graph, steps, sequence) {
  const then = new Map(steps.filter((step) => step.sequence <= sequence).flatMap((step) => step.changed).map((node) => [keyOf(node), node]));
  return graph.nodes.map((node) => then.get(keyOf(node)));
}

/** Whether the steps are of this very graph and timeline. A verdict since the page was loaded can change both. */
function fits(graph, steps, sequences) {
  const known = new Set(steps.map((step) => step.sequence));
  const last = nodesAt(graph, steps, sequences.at(-1));
  return sequences.every((sequence) => known.has(sequence)) && graph.nodes.every((node) => last[node.node] || node.sequence > sequences.at(-1));
}

/** The slider has a place for each event on this page of the timeline, and then one for the present. */
function replay(view, scrubber, timeline) {
  const events = [...timeline.children];
  const sequences = events.map((event) => Number(event.dataset.sequence));
  const [slider, position, play] = ["input", "output", "button"].map((name) => scrubber.querySelector(name));
  const present = events.length;
  let loading;
  let playing;

  const pause = () => {
    playing = clearInterval(playing);
    play.textContent = "Play";
  };
  const draw = (index, steps) => {
    const event = events[index];
    position.textContent = event ? `After event #${sequences[index]}` : "Now";
    slider.value = index;
    slider.setAttribute("aria-valuetext", event?.querySelector("p").textContent ?? "Now");
    timeline.querySelector("[aria-current]")?.removeAttribute("aria-current");
    event?.setAttribute("aria-current", "step");
    const { offsetTop, offsetHeight } = event ?? events.at(-1);
    timeline.scrollTop = Math.min(Math.max(timeline.scrollTop, offsetTop + 2 * offsetHeight - timeline.clientHeight), offsetTop);
    view.panel.ariaBusy = null;
    view.show(event && { sequence: sequences[index], nodes: nodesAt(view.graph, steps, sequences[index]) });
    // The address keeps the place, for Back.
    history.replaceState(null, "", location.pathname + location.search + (event ? `#event=${sequences[index]}` : ""));
  };
  const go = async (index) => {
    slider.value = index;
    if (index === present) return draw(present);
    view.panel.ariaBusy = "true";
    position.textContent = "Replaying…";
    loading ??= ask(scrubber.dataset.steps + location.search).then((reply) => reply?.json()).catch(() => undefined);
    const steps = await loading;
    if (!steps) {
      loading = undefined;
      pause();
      draw(present);
    } else if (!fits(view.graph, steps, sequences)) {
      draw(present);
      location.reload();
    } else {
      draw(slider.valueAsNumber, steps);
    }
  };
  const stopAt = (index) => {
    pause();
    go(index);
  };

  slider.max = present;
  slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
  events.forEach((event, index) => event.addEventListener("click", ({ target }) => target.closest("a[href]") || stopAt(index)));
  play.addEventListener("click", () => {
    if (playing) return pause();
    if (slider.valueAsNumber === present) go(0);
    play.textContent = "Pause";
    playing = setInterval(() => {
      if (slider.valueAsNumber === present) pause();
      else if (!view.panel.ariaBusy) go(slider.valueAsNumber + 1);
    }, MILLISECONDS_A_STEP);
  });
  const kept = sequences.findIndex((sequence) => location.hash === `#event=${sequence}`);
  go(kept < 0 ? present : kept);
}

const panel = document.querySelector(".lineage");
const view = new Graph(panel);
const scrubber = panel.querySelector(".scrubber");
if (scrubber && document.querySelector(".timeline li")) replay(view, scrubber, document.querySelector(".timeline"));
