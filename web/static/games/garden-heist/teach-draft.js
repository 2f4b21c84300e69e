// The four steps on which a parent checks what was proposed: corners, spots, raccoons and stone paths.

import { art, byId, element, listOf, rebuild, say, setText } from "../../page.js";
import { ask } from "../../teach-link.js";
import { drawing, mark, pointOf, setMarks, setPicture, shape } from "./teach-marks.js";

// Marks are drawn for a picture this wide, and scaled to fit any other.
const MARK_VIEW = 480;
// The share of a photo's width that is left round it, so that a mark on its edge can be gripped.
const PHOTO_RIM = 0.04;
// Where a spot added by button starts: on the plan's bottom strip, which has no holes.
const NEW_SPOT = [0.5, 0.92];
// In pixels of the plan.
const LONG_PATH = 150;
const BOW = 36;

let walk = null;
let chosen = null;

const spotOf = (id) => walk.sketch.spots.find((spot) => spot.id === id);
const label = (text, y = 0) => shape("text", { y, "aria-hidden": true }, text);
const grip = (r) => shape("circle", { class: "grip", r });

function outlined(tag, attributes) {
  return [shape(tag, { ...attributes, class: "halo" }), shape(tag, { ...attributes, class: "line" })];
}

export function enterSketch(entered) {
  chosen = null;
  drawing.classList.remove("plain");
  byId("hide-marks").setAttribute("aria-pressed", false);
  const href = `/api/teach/${entered.step}.jpg?${Date.now()}`;
  if (entered.step !== "corners") return setPicture(href, [entered.plan_side, entered.plan_side]);
  const [width, height] = entered.photo_size;
  const rim = PHOTO_RIM * width;
  return setPicture(href, [width, height], [-rim, -rim, width + 2 * rim, height + 2 * rim]);
}

export function showSketch(latest) {
  walk = latest;
  if (!spotOf(chosen)) chosen = null;
  const { marks, controls } = STEPS[walk.step];
  setMarks([walk.sketch, chosen], marks);
  controls?.();
}

function choose(id) {
  chosen = id;
  showSketch(walk);
}

function cornerMarks() {
  const { corners, path } = walk.sketch;
  const scale = drawing.viewBox.baseVal.width / MARK_VIEW;
  const rings = corners.map((at, corner) => {
    const moved = (to) => ask("move-corner", { corner, ...to });
    const options = { id: `corner-${corner}`, at, scale, moved, look: "corner", label: say(`teach-corner-${corner}`) };
    return mark(options, grip(32), ...outlined("circle", { r: 15 }), shape("circle", { class: "pin", r: 2 }));
  });
  const moved = (to) => ask("move-path", to);
  const square = outlined("rect", { x: -13, y: -13, width: 26, height: 26, rx: 3 });
  return [
    shape("polygon", { class: "teach-outline", points: corners.join(" ") }),
    ...rings,
    mark({ id: "path", at: path, scale, moved, look: "path", label: say("teach-path") }, grip(32), ...square),
  ];
}

function spotMarks() {
  return walk.sketch.spots.map(({ id, at, name, yellow, bench }) => {
    const look = yellow ? "yellow" : "green";
    const node = mark(
      {
        id: `spot-${id}`,
        at,
        look,
        label: say(`teach-spot-${look}${bench ? "-bench" : ""}`, { spot: name }),
        pressed: () => choose(id),
        moved: (to) => ask("move-spot", { spot: id, ...to }),
      },
      grip(32),
      ...outlined("circle", { r: 21 }),
      label(yellow ? `★${name}` : name, -34),
      ...(bench ? outlined("path", { d: "M-17 33h34M-11 33v9M11 33v9" }) : []),
    );
    node.setAttribute("aria-pressed", id === chosen);
    return node;
  });
}

function spotControls() {
  const { spots } = walk.sketch;
  const count = (key) => spots.filter((spot) => spot[key]).length;
  const counts = { spots: spots.length, yellow: count("yellow"), benches: count("bench") };
  setText(byId("spots-count"), say("teach-spots-count", counts));
  const spot = spotOf(chosen);
  byId("spot-tools").hidden = !spot;
  if (!spot) return;
  setText(byId("chosen-spot"), spot.name);
  for (const key of ["yellow", "bench"]) byId(key).setAttribute("aria-pressed", spot[key]);
}

async function addSpot([x, y]) {
  if (await ask("add-spot", { x, y })) choose(Math.max(...walk.sketch.spots.map((spot) => spot.id)));
}

function pieceMarks() {
  const names = walk.sketch.spots.map(({ at, name }) => shape("g", { transform: `translate(${at})` }, label(name, -24)));
  const boxes = Object.entries(walk.sketch.behind).flatMap(([piece, id]) => {
    if (id === null) return [];
    const box = outlined("rect", { x: -34, y: 10, width: 68, height: 54, rx: 14 });
    return shape("g", { transform: `translate(${spotOf(id).at})`, "data-colour": piece }, ...box);
  });
  return [...boxes, ...names];
}

function pieceControls() {
  const { spots, behind } = walk.sketch;
  rebuild(byId("pieces"), spots, () =>
    Object.keys(behind).map((piece) => {
      const unchosen = Object.assign(new Option(say("teach-choose"), ""), { disabled: true });
      const select = element("select", "", unchosen, ...spots.map((spot) => new Option(spot.name, spot.id)));
      select.name = piece;
      select.addEventListener("change", () => ask("place-raccoon", { piece, spot: Number(select.value) }));
      const field = element("label", "field", element("span", "row", art(piece), say(`teach-behind-${piece}`)), select);
      field.dataset.colour = piece;
      return field;
    }),
  );
  for (const select of byId("pieces").querySelectorAll("select")) select.value = behind[select.name] ?? "";
}

function toggleLink(a, b) {
  const pair = walk.sketch.pairs.find((ends) => [a, b].includes(ends.a) && [a, b].includes(ends.b));
  byId("compared").checked = false;
  ask("join", { a, b, joined: !pair?.joined });
}

/** A long path is drawn as a bow, or it would hide under the spots and paths along its way. */
function bend([x1, y1], [x2, y2]) {
  const length = Math.hypot(x2 - x1, y2 - y1);
  const aside = length > LONG_PATH ? BOW / length : 0;
  const off = (times) => [(x1 + x2) / 2 + times * aside * (y2 - y1), (y1 + y2) / 2 - times * aside * (x2 - x1)];
  return { middle: off(1), control: off(2) };
}

function pathMarks() {
  const lines = [];
  const badges = walk.sketch.pairs.map(({ a, b, joined, doubtful }) => {
    const [from, to] = [spotOf(a), spotOf(b)];
    const { middle, control } = bend(from.at, to.at);
    if (joined) lines.push(shape("path", { class: "teach-link", d: `M${from.at}Q${control} ${to.at}` }));
    const node = mark(
      {
        id: `link-${a}-${b}`,
        at: middle,
        role: "checkbox",
        look: doubtful ? "badge doubtful" : "badge",
        label: say(doubtful ? "teach-link-doubtful" : "teach-link", { a: from.name, b: to.name }),
        pressed: () => toggleLink(a, b),
      },
      grip(23),
      shape("circle", { class: "disc", r: 8 }),
      shape("path", { d: joined ? "M-4 0l3 3 5-6" : "M-3.5-3.5l7 7m0-7l-7 7" }),
    );
    node.setAttribute("aria-checked", joined);
    return node;
  });
  const ends = walk.sketch.spots.map(({ id, at, name }) => {
    const pressed = () => {
      if (chosen !== null && chosen !== id) toggleLink(chosen, id);
      choose(chosen === null ? id : null);
    };
    const options = { id: `spot-${id}`, at, pressed, look: "end", label: say("teach-join-from", { spot: name }) };
    const node = mark(options, grip(23), shape("circle", { class: "disc", r: 15 }), label(name));
    node.setAttribute("aria-pressed", id === chosen);
    return node;
  });
  return [...lines, ...badges, ...ends];
}

function pathControls() {
  const { pairs } = walk.sketch;
  const sentence = (key, some) => {
    const names = some.map(({ a, b }) => `${spotOf(a).name}–${spotOf(b).name}`);
    return names.length ? [say(key, { pairs: listOf(names) })] : [];
  };
  const sentences = [
    say("teach-paths-count", { paths: pairs.filter((pair) => pair.joined).length }),
    ...sentence("teach-paths-missing", pairs.filter((pair) => !pair.joined)),
    ...sentence("teach-paths-doubtful", pairs.filter((pair) => pair.doubtful)),
  ];
  setText(byId("paths-count"), sentences.join(" "));
}

const STEPS = {
  corners: { marks: cornerMarks },
  spots: { marks: spotMarks, controls: spotControls },
  pieces: { marks: pieceMarks, controls: pieceControls },
  paths: { marks: pathMarks, controls: pathControls },
};

drawing.addEventListener("click", (event) => walk.step === "spots" && addSpot(pointOf(event)));
byId("add-spot").addEventListener("click", async () => {
  await addSpot(NEW_SPOT.map((share) => share * walk.plan_side));
  byId(`spot-${chosen}`)?.focus();
});
byId("remove").addEventListener("click", () => ask("remove-spot", { spot: chosen }));
for (const key of ["yellow", "bench"]) {
  byId(key).addEventListener("click", () => {
    const spot = spotOf(chosen);
    ask("mark-spot", { spot: chosen, yellow: spot.yellow, bench: spot.bench, [key]: !spot[key] });
  });
}
byId("hide-marks").addEventListener("click", ({ currentTarget }) => {
  currentTarget.setAttribute("aria-pressed", drawing.classList.toggle("plain"));
});
