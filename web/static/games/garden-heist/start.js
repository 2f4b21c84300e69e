// The start form of Garden Heist, filled in from the `earlier` options if there are any. `taught` is a board that is newer than those.

import { byId, offer, say, setText } from "../../page.js";
import { GardenMap } from "./map.js";
import { Seats } from "./seats.js";
import { SpotNames } from "./spot-names.js";

const VARIANTS = ["high-five", "wobbly-benches"];
const BENCHES = 2;
const NO_CAMERA = "";

const chosen = (group) => byId(group).querySelector(":checked").value;

/** The first choice is the default. */
function choose(group, wanted) {
  const radios = [...byId(group).querySelectorAll("input")];
  (radios.find(({ value }) => value === wanted) ?? radios[0]).checked = true;
}

export function mount(choices, earlier, taught) {
  const board = () => choices.boards.find(({ id }) => id === byId("board").value);
  const sameBoard = () => earlier?.board === (board()?.id ?? null);
  const againstPi = () => chosen("modes") !== "turns";
  const usualFinish = () => (againstPi() ? choices.robot_finish_line : (board() ?? choices).finish_lines[seats.count]);
  const seats = new Seats(earlier, changeCount);
  const spotNames = new SpotNames();
  const map = new GardenMap(byId("bench-map"), placeBench);
  const yellowMap = new GardenMap(byId("yellow-map"), colourSpot);
  const yellow = new Set(earlier?.yellow);
  let benches = [];
  let ownFinish = null; // Until the family types a line, it follows the board and the number of players.

  function changeMode() {
    seats.seatFor(chosen("modes"));
    byId("levels").hidden = byId("naming").hidden = !againstPi();
    showYellow();
    changeCount();
  }

  function colourSpot(spot) {
    if (!yellow.delete(spot)) yellow.add(spot);
    showYellow();
  }

  function showYellow() {
    byId("colouring").hidden = !againstPi() || Boolean(board());
    yellowMap.draw(choices.untaught);
    yellowMap.select([...yellow]);
    yellowMap.mark("yellow", [...yellow]);
  }

  function changeCount() {
    // Nobody can share a spot with a lone raccoon.
    byId("high-five").closest("label").hidden = seats.count === 1;
    byId("ten-spots-note").hidden = seats.count !== 2 || againstPi();
    showFinish();
  }

  function showFinish() {
    const line = usualFinish();
    const whose = line === choices.finish_lines[seats.count] ? "project" : "board";
    Object.assign(byId("finish-line"), { value: ownFinish ?? line, min: Math.min(1, line) });
    setText(byId("finish-note"), say(againstPi() ? "robot-finish" : `new-finish-${whose}`, { line, players: seats.count }));
  }

  /** A third bench moves the first. */
  function placeBench(spot) {
    benches = benches.includes(spot) ? benches.filter((bench) => bench !== spot) : [...benches, spot].slice(-BENCHES);
    showBenches();
  }

  function showBenches() {
    byId("benches").hidden = !board() || !byId("wobbly-benches").checked;
    if (board()) map.draw(board());
    map.select(benches);
    const lacking = !byId("benches").hidden && benches.length === 1;
    byId("wobbly-benches").setCustomValidity(lacking ? say("new-benches-where") : "");
  }

  function changeBoard() {
    benches = board()?.benches ?? [];
    byId("blind-note").hidden = Boolean(board());
    spotNames.show(board() ?? choices.untaught, sameBoard() ? earlier.spot_names : {});
    showYellow();
    showFinish();
    showBenches();
  }

  function showChant() {
    const seconds = byId("chant").valueAsNumber.toLocaleString(document.documentElement.lang);
    setText(byId("chant-length"), say("new-chant-length", { seconds }));
  }

  const boards = [...choices.boards.map(({ id, name }) => [id, name]), [NO_CAMERA, say("new-no-camera")]];
  offer(byId("board"), boards, taught ?? (earlier ? (earlier.board ?? NO_CAMERA) : boards[0][0]));
  choose("modes", earlier?.mode);
  choose("levels", earlier?.robot);
  changeMode();
  changeBoard();
  byId("lesson").checked = earlier ? Boolean(earlier.lesson) : true;
  if (earlier) {
    for (const variant of VARIANTS) byId(variant).checked = earlier.variants.includes(variant);
    byId("chant").value = earlier.chant_seconds;
    byId("surprise").checked = earlier.surprise;
    byId("gentle").checked = Boolean(earlier.gentle);
  }
  if (sameBoard()) {
    if (!taught && earlier.finish_line !== usualFinish()) ownFinish = earlier.finish_line;
    benches = earlier.benches ?? benches;
  }
  showFinish();
  showBenches();
  showChant();
  byId("modes").addEventListener("change", changeMode);
  byId("board").addEventListener("change", changeBoard);
  byId("finish-line").addEventListener("input", ({ target }) => (ownFinish = target.valueAsNumber || null));
  byId("finish-line").addEventListener("change", ({ target }) => target.value || showFinish());
  byId("wobbly-benches").addEventListener("change", showBenches);
  byId("chant").addEventListener("input", showChant);

  return () => ({
    ...seats.startOptions,
    board: board()?.id ?? null,
    mode: chosen("modes"),
    robot: chosen("levels"),
    spot_names: spotNames.startOptions,
    yellow: [...yellow],
    variants: VARIANTS.filter((variant) => byId(variant).checked && !byId(variant).closest("label").hidden),
    benches: benches.length === BENCHES ? benches : null,
    finish_line: ownFinish,
    chant_seconds: byId("chant").valueAsNumber,
    gentle: byId("gentle").checked,
    surprise: byId("surprise").checked,
    lesson: byId("lesson").checked,
  });
}
