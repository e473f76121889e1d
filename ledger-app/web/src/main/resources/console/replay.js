// Starts a page's graph and, on an incident's, ties it to the timeline and the slider.

import { Graph } from "./graph.js";

const MILLISECONDS_A_STEP = 800;

function replay(graph, scrubber, timeline) {
  const events = [...timeline.children];
  const [slider, position, play] = ["input", "output", "button"].map((name) => scrubber.querySelector(name));
  let playing;

  const go = (index) => {
    const event = events[index];
    slider.value = index;
    slider.setAttribute("aria-valuetext", event.querySelector("p").textContent);
    position.textContent = `Event ${index + 1} of ${events.length}`;
    timeline.querySelector("[aria-current]")?.removeAttribute("aria-current");
    event.setAttribute("aria-current", "step");
    const lowest = event.offsetTop + 2 * event.offsetHeight - timeline.clientHeight;
    timeline.scrollTop = Math.min(Math.max(timeline.scrollTop, lowest), event.offsetTop);
    graph.show(Number(event.dataset.sequence));
  };
  const pause = () => {
    playing = clearInterval(playing);
    play.textContent = "Play";
  };
  const atEnd = () => slider.valueAsNumber === events.length - 1;

  slider.max = events.length - 1;
  slider.addEventListener("input", () => {
    pause();
    go(slider.valueAsNumber);
  });
  events.forEach((event, index) => event.addEventListener("click", () => {
    pause();
    go(index);
  }));
  play.addEventListener("click", () => {
    if (playing) return pause();
    if (atEnd()) go(0);
    play.textContent = "Pause";
    playing = setInterval(() => (atEnd() ? pause() : go(slider.valueAsNumber + 1)), MILLISECONDS_A_STEP);
  });
  go(events.length - 1);
}

const panel = document.querySelector(".lineage");
const graph = new Graph(panel);
const scrubber = panel.querySelector(".scrubber");
if (scrubber && document.querySelector(".timeline li")) replay(graph, scrubber, document.querySelector(".timeline"));
