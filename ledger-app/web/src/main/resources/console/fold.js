// Folds a large graph: nodes that play the same part become one, which opens a few at a time.

const DRAWN_WHOLE = 16;
const SMALLEST_FOLD = 3;
const FURTHER = 3;
export const OPENED_AT_ONCE = 6;

export const isItem = (node) => node.type === "memory" || node.type === "source";

/**
 * How far each node is from the heart of the graph: 0 for what was quarantined or is tied to the focus by derived edges,
 * 1 for the sessions that saw those, 2 for what these wrote or asked, and FURTHER for the rest.
 */
function distances(graph, focus) {
  const distance = new Map();
  const heart = (node) => focus ? node.id === focus : node.holds?.some((hold) => hold.status === "quarantined");
  graph.nodes.filter(heart).forEach((node) => distance.set(node.node, 0));
  if (focus) {
    const derived = graph.edges.filter((edge) => edge.type === "derived");
    for (const [near, far] of [["from", "to"], ["to", "from"]]) {
      const onwards = Map.groupBy(derived, (edge) => edge[near]);
      const reached = new Set(graph.nodes.filter(heart).map((node) => node.node));
      reached.forEach((node) => onwards.get(node)?.forEach((edge) => reached.add(edge[far])));
      reached.forEach((node) => distance.set(node, 0));
    }
  }
  for (const step of [1, 2]) {
    for (const edge of graph.edges) {
      const next = graph.nodes[edge.to];
      if (distance.get(edge.from) === step - 1 && !distance.has(edge.to) && (step === 1) === (next.type === "session")) {
        distance.set(edge.to, step);
      }
    }
  }
  return (node) => distance.get(node.node) ?? FURTHER;
}

/** Gives the boxes to draw, each with its members, and the edges between them. `opened` counts by a fold's key. */
export function fold(graph, focus, opened) {
  const distance = distances(graph, focus);
  const large = graph.nodes.length > DRAWN_WHOLE;
  const focusAdded = graph.nodes.find((node) => node.id === focus)?.sequence;
  const wroteFocus = graph.edges.find((edge) => edge.type === "wrote" && graph.nodes[edge.to].id === focus);
  const focusWriter = graph.nodes[wroteFocus?.from]?.id;
  const asking = new Set(graph.edges.filter((edge) => edge.type === "asked").map((edge) => edge.from));
  const part = (node) => {
    if (!large || node.id === focus || node.id === focusWriter) return `node ${node.node}`;
    const before = node.sequence < focusAdded && (isItem(node) || distance(node) === FURTHER);
    if (distance(node) === FURTHER && node.type !== "action" && !before) return "further";
    return [distance(node), node.type, before, node.decision, asking.has(node.node)].join(" ");
  };
  const boxes = [];
  for (const [key, members] of Map.groupBy(graph.nodes, part)) {
    const shown = members.length - (opened.get(key) ?? 0) < SMALLEST_FOLD ? members.length : opened.get(key) ?? 0;
    members.slice(0, shown).forEach((node) => boxes.push({ id: `n${node.node}`, members: [node] }));
    if (shown < members.length) {
      boxes.push({ id: `f${members[0].node}`, members: members.slice(shown), key, further: key === "further" });
    }
  }
  const boxOf = new Map(boxes.flatMap((box) => box.members.map((node) => [node.node, box])));
  const links = new Map();
  for (const edge of graph.edges.toSorted((a, b) => a.sequence - b.sequence)) {
    const [from, to] = [boxOf.get(edge.from), boxOf.get(edge.to)];
    // A large graph is drawn outwards only. Where edges still run both ways between two folds, the earliest stands.
    const inwards = edge.type === "seen" && graph.nodes[edge.to].id !== focusWriter && distance(graph.nodes[edge.from]) > distance(graph.nodes[edge.to]);
    if (from !== to && !(inwards && large) && !links.has(`${from.id}-${to.id}`) && !links.has(`${to.id}-${from.id}`)) {
      links.set(`${from.id}-${to.id}`, { source: from.id, target: to.id, type: edge.type, sequence: edge.sequence });
    }
  }
  return { boxes, links: [...links].map(([id, link]) => ({ id, ...link })) };
}
