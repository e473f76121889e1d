// What a box of the graph says at a moment, and its picture. Users' text is only ever painted or set as text.

import { isItem } from "./fold.js";

export const WIDTH = 228;
export const HEIGHT = 62;
const SHARPNESS = 2;

const LOOKS = {
  quarantined: ["■", "bad"],
  compromised: ["■", "bad"],
  denied: ["✕", "bad"],
  suspect: ["◆", "warn"],
  pending: ["◆", "warn"],
  "needs approval": ["◆", "warn"],
  rejected: ["✕"],
  approved: ["✓", "good"],
  allowed: ["▸", "accent"],
  active: ["●"],
};
const DECISIONS = { allow: "allowed", deny: "denied", needs_approval: "needs approval" };
const REVIEWS = { approve: "approved", reject: "rejected" };
const PLURALS = { memory: "memories", source: "sources", session: "sessions", action: "actions" };

export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

export const visible = (text) =>
  text.replace(/[\p{Cc}\p{Cf}]/gu, (unseen) => `<U+${unseen.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}>`);

/** A node's state in a word or two. One that is yet to come has none. */
export function stateOf(node) {
  if (node?.type === "session") return node.compromised ? "compromised" : "";
  if (node?.type === "action") return (node.decision === "needs_approval" && REVIEWS[node.review]) || DECISIONS[node.decision];
  return node?.status;
}

const shortId = (id) => (/^(mem|ses|act)-[0-9a-f]{20}$/.test(id) ? id.slice(0, 10) : visible(id));

export function describe(box, states, noText) {
  const [node] = box.members;
  const present = box.members.filter((member) => states[member.node] !== undefined);
  if (!box.key) {
    const lines = {
      session: [shortId(node.id), `for ${visible(node.label ?? "")}`],
      action: [visible(node.label ?? ""), shortId(node.id)],
    }[node.type] ?? [shortId(node.id), node.excerpt === undefined ? noText : visible(node.excerpt)];
    const kind = node.type === "memory" ? node.label : node.type + (node.revision > 1 ? ` r${node.revision}` : "");
    return { kind, state: states[node.node], lines, toCome: present.length === 0 };
  }
  const members = present.length > 0 ? present : box.members;
  const counted = box.further && members.some(isItem) ? members.filter(isItem) : members;
  const groups = Map.groupBy(counted, (member) => states[member.node]);
  const state = Object.keys(LOOKS).find((each) => groups.has(each)) ?? [...groups.keys()].find(Boolean) ?? "";
  const counts = [...groups].filter(([each]) => each).map(([each, group]) => `${group.length} ${each}`);
  const title = box.further
    ? `${counted.length} further along`
    : `${counted.length} ${counted.length === 1 ? node.type : PLURALS[node.type]}`;
  return { kind: "folded", state, lines: [title, groups.size > 1 ? counts.join(", ") : "Select to unfold"], toCome: present.length === 0 };
}

function fitted(pen, text, width) {
  const letters = [...text].slice(0, 80);
  if (pen.measureText(text).width <= width) return text;
  while (letters.length > 0 && pen.measureText(`${letters.join("")}…`).width > width) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

const painted = new Map();

export function picture(card) {
  const key = JSON.stringify([card, colour("ink")]);
  if (!painted.has(key)) painted.set(key, paint(card));
  return painted.get(key);
}

function paint({ kind, state, lines }) {
  const [glyph, tone] = LOOKS[state] ?? ["○"];
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH * SHARPNESS, height: HEIGHT * SHARPNESS });
  const pen = canvas.getContext("2d");
  pen.scale(SHARPNESS, SHARPNESS);
  const write = (text, font, ink, x, y, align = "left") => {
    Object.assign(pen, { font: `${font} ${colour("sans")}`, fillStyle: colour(ink), textAlign: align });
    pen.fillText(fitted(pen, text, WIDTH - 24), x, y);
  };
  write(kind.toUpperCase(), "600 10px", "muted", 12, 17);
  if (state) write(`${glyph} ${state}`, "600 11px", tone ?? "muted", WIDTH - 12, 17, "right");
  write(lines[0], "600 13px", "ink", 12, 35);
  write(lines[1], "12px", "muted", 12, 52);
  return {
    image: canvas.toDataURL(),
    fill: colour(tone ? `${tone}-wash` : "panel"),
    border: colour(tone ?? "line-strong"),
  };
}
