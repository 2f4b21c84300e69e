// The virtual table of Master Fox: a box to take pieces from, and the sheets to lay them on.

import { send } from "../../actions.js";
import { showControl, showMeaning } from "../../controls.js";
import { holdable } from "../../gestures.js";
import { getJson, poll } from "../../network.js";
import { button, byId, element, rebuild, say, setText } from "../../page.js";
import { follow } from "../../state.js";
import { followPicture } from "../../table-picture.js";
import "../../tally.js";
import { pin } from "./marks.js";
import { bagInWords, KINDS, pieceButton, pieceName } from "./pieces.js";

const LAYOUT_POLL_MS = 200;
const STEPS = { ready: "mission", mission: "mission", search: "search", bags: "bags", agree: "bags", theft: "theft" };

let state = null;
let layout = null;
let chosen = "1";
let queue = Promise.resolve();

const kindsOn = (sheet) => layout.sheets[sheet].pieces.map(({ kind }) => kind);
const sheetName = (sheet) => layout.sheets[sheet].player ?? say("fox-sheet", { sheet });
const thiefSheet = () => state.phase === "theft" && Object.keys(layout.sheets).find((sheet) => layout.sheets[sheet].player === state.thief);

/** One at a time, each `body()` made from the table as the last one left it, so that quick taps add up. */
function act(action, body = () => ({})) {
  const run = async () => {
    await send(`/api/table/${action}`, body());
    showLayout(await getJson("/api/table"));
  };
  queue = queue.then(run).catch(() => {});
}

function add(kind) {
  const sheet = chosen;
  act("put", () => ({ sheet, pieces: [...kindsOn(sheet), kind] }));
}

function lyingPiece(sheet, { kind, at }, index) {
  const target = thiefSheet();
  const stealing = target && target !== sheet;
  const node = button("fox-lying", () => {
    if (stealing) act("steal", () => ({ piece: kind, source: sheet, target }));
    else act("put", () => ({ sheet, pieces: kindsOn(sheet).filter((_, other) => other !== index) }));
  });
  node.ariaLabel = node.title = say(stealing ? "fox-steal" : "fox-table-put-back", { piece: pieceName(kind), victim: sheetName(sheet) });
  return pin(node, at, layout.size);
}

function sheetButton(sheet) {
  const node = button("pill", () => {
    chosen = sheet;
    show();
  }, sheetName(sheet));
  node.dataset.sheet = sheet;
  // At the sheet's outer edge, clear of its pieces.
  const { corners } = layout.sheets[sheet];
  const [x, y] = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  const ys = corners.map((corner) => corner[1]);
  return pin(node, [x, y < layout.size[1] / 2 ? Math.min(...ys) - 25 : Math.max(...ys) + 25], layout.size);
}

function hint() {
  if (layout.autoplay) return say("hint-autoplay");
  if (!state.game) return say(state.can_repeat ? "hint-again" : "hint-welcome");
  if (state.paused) return say("hint-paused");
  if (state.phase === "over") return say("hint-over");
  if (state.question && state.phase !== "theft") return say("hint-question", state);
  const laid = Object.keys(layout.sheets).some((sheet) => kindsOn(sheet).length);
  if (laid && STEPS[state.phase] === "mission") return say("fox-hint-clear");
  return say(`fox-hint-${STEPS[state.phase] === "bags" ? "bags" : state.phase}`, state);
}

function show() {
  if (!state || !layout) return;
  const sheets = Object.keys(layout.sheets).filter((sheet) => !state.game || layout.sheets[sheet].player);
  if (!sheets.includes(chosen)) chosen = sheets[0] ?? chosen;
  setText(byId("hint"), hint());
  for (const step of byId("steps").children) step.ariaCurrent = step.dataset.step === STEPS[state.phase] ? "step" : null;
  byId("tidy").hidden = layout.autoplay || !STEPS[state.phase];
  byId("tabletop").style.setProperty("--aspect", layout.size[0] / layout.size[1]);
  rebuild(byId("sheet-names"), sheets.map(sheetName), () => sheets.map(sheetButton));
  for (const node of byId("sheet-names").children) node.ariaPressed = String(node.dataset.sheet === chosen);
  rebuild(byId("lying"), [layout.sheets, thiefSheet()], () =>
    Object.keys(layout.sheets).flatMap((sheet) => layout.sheets[sheet].pieces.map((piece, index) => lyingPiece(sheet, piece, index))),
  );
  showReading(layout.seen);
  showMeaning(state);
  if (layout.autoplay) showControl("autoplay", "stop", "autoplay-stop");
  else showControl("autoplay", "play", "autoplay-start");
}

function showReading(seen) {
  const bags = Object.entries(seen.bags ?? {}).map(([name, bag]) => [name, bag === "?" ? say("place-unsure") : bagInWords(bag)]);
  const rows = [[say("seen-view"), say(seen.clear ? "seen-clear" : "seen-blocked")], ...bags];
  rebuild(byId("seen"), rows, () => rows.flatMap(([term, words]) => [element("dt", "", term), element("dd", "", words)]));
}

function showLayout(latest) {
  layout = latest;
  show();
}

const hold = () => act("button", () => ({ hold: true }));
holdable(byId("button"), { press: () => act("button", () => ({ hold: false })), hold });
byId("hold").addEventListener("click", hold);
byId("autoplay").addEventListener("click", () => act("autoplay", () => ({ on: !layout.autoplay })));
byId("tidy").addEventListener("click", () => act("help"));
byId("box").append(...KINDS.map((kind) => pieceButton(kind, () => add(kind))));

followPicture();
follow((latest) => {
  state = latest;
  show();
});
// In the same queue, so that an old answer cannot overtake a change.
poll({ load: () => (queue = queue.then(() => getJson("/api/table").then(showLayout, () => {}))), restMs: () => LAYOUT_POLL_MS, show() {} });
