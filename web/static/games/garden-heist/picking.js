// Choosing or changing the pick on a map and, with no camera, tapping in how the round went.

import { command } from "../../actions.js";
import { art, button, byId, element, keep, kept, nameTag, playerName, say, setText } from "../../page.js";
import { GardenMap } from "./map.js";

// The modes in which people tap in what the camera would have seen.
const TOLD = ["signs", "result"];
const FACT_ART = { caught: "glass", gnawing: "apple", high_five: "hand", on_path: "can" };

/** Returns the function that shows a state. */
export function mountPicking() {
  let mode = null;
  let shownRound = null;
  let spot = null;
  let facts = {};
  let fouls = {};
  let keptRound = null;
  const map = new GardenMap(byId("pick-map"), (tapped) => choose(tapped === spot ? null : tapped));

  function choose(chosen) {
    spot = chosen;
    map.select([spot]);
    const label = TOLD.includes(mode) ? `fix-${mode}-send` : spot ? "fix-pick-send" : "fix-pick-none";
    setText(byId("send-pick"), say(label, { spot }));
    byId("send-pick").classList.toggle("bright", TOLD.includes(mode) || Boolean(spot));
  }

  /** The referee would refuse a high five for one. */
  function checkFacts() {
    const alone = TOLD.includes(mode) && told().high_five.length === 1;
    byId("lone-high-five").hidden = !alone;
    byId("send-pick").disabled = alone;
    if (TOLD.includes(mode)) keep("round", { round: keptRound, facts: told() });
  }

  /** What was tapped before a foul is sent too, and counts if the foul is overruled. */
  function told() {
    const all = Object.fromEntries(Object.entries(facts).map(([fact, players]) => [fact, [...players]]));
    return all.high_five.every((player) => fouls[player]) ? { ...all, high_five: [] } : all;
  }

  function showMap(shown) {
    byId("pick-place").hidden = byId("turn-map").hidden = !shown;
    byId("open-map").hidden = shown;
  }

  byId("open-map").addEventListener("click", () => showMap(true));
  byId("turn-map").addEventListener("click", () => map.turn());
  byId("send-pick").addEventListener("click", () => {
    const { caught, ...signs } = told();
    command({ signs: { do: "signs", ...signs }, result: { do: "result", spot, caught, ...signs } }[mode] ?? { do: "pick", spot });
  });

  return (state) => {
    const before = mode;
    mode = modeOf(state);
    byId("picking").hidden = !mode;
    byId("picking").classList.toggle("needed", TOLD.includes(mode));
    // What was tapped outlasts the score, so that undo brings it back.
    if (state.phase === "chant") keep("round", null);
    fouls = state.fouls;
    const thisRound = JSON.stringify([state.game_id, state.shift, state.round, state.players.map((p) => p.piece)]);
    const sameRound = mode === before && thisRound === keptRound;
    keptRound = thisRound;
    const round = JSON.stringify([mode, keptRound, state.last_round, TOLD.includes(mode) && fouls]);
    if (round === shownRound) return;
    shownRound = round;
    if (!mode) return;
    if (mode !== before) byId("picking").open = TOLD.includes(mode);
    setText(byId("picking-title"), say(`fix-${mode}`));
    setText(byId("picking-note"), state.robot ? "" : say(`fix-${mode}-note`));
    map.draw(state.board);
    showMap(!TOLD.includes(mode));
    if (state.robot) byId("open-map").hidden = true;
    const tapped = kept("round")?.round === keptRound ? kept("round").facts : {};
    facts = Object.fromEntries(Object.keys(FACT_ART).map((fact) => [fact, new Set([...(state[fact] ?? []), ...(tapped[fact] ?? [])])]));
    const raccoons = TOLD.includes(mode) ? state.players.filter(({ piece }) => piece) : [];
    const highFives = state.variants.includes("high-five") && raccoons.length > 1;
    const offered = Object.keys(facts).filter((fact) => ({ high_five: highFives, caught: mode === "result" })[fact] ?? true);
    byId("result").replaceChildren(...raccoons.map((player) => resultRow(player, facts, offered, checkFacts, fouls[player.colour])));
    checkFacts();
    byId("result").hidden = !raccoons.length;
    choose(mode === "change" ? state.last_round.pick : sameRound ? spot : null);
  };
}

function modeOf({ phase, blind, can_repick: canRepick, robot, robot_pick: robotPick }) {
  // Nobody picks for the Pi, which first has to be told what it could not hear.
  if (robot) return blind && phase === "pick" ? (robotPick ? "result" : "signs") : null;
  if (phase === "pick" || phase === "freeze") return blind ? "result" : "pick";
  // With no camera, another spot would tell the referee nothing: the round is undone and tapped in again.
  return ["ready", "over"].includes(phase) && canRepick && !blind ? "change" : null;
}

function resultRow(player, facts, offered, changed, foul) {
  const toggles = offered.map((fact) =>
    button("pill fact", () => toggle(fact), art(FACT_ART[fact]), say(`fix-fact-${fact.replace("_", "-")}`)),
  );
  const show = () => offered.forEach((fact, index) => (toggles[index].ariaPressed = facts[fact].has(player.colour)));

  function toggle(fact) {
    if (!facts[fact].delete(player.colour)) facts[fact].add(player.colour);
    // A raccoon on the path is behind no spot.
    for (const other of Object.keys(facts)) if ((other === "on_path") !== (fact === "on_path")) facts[other].delete(player.colour);
    show();
    changed();
  }

  show();
  // A raccoon that moved late can still be caught where it was.
  offered.forEach((fact, index) => (toggles[index].disabled = Boolean(foul) && !(foul === "moved-late" && fact === "caught")));
  const group = element("div", "facts", ...toggles);
  group.role = "group";
  group.ariaLabel = playerName(player);
  return element("li", "stack", element("p", "row", nameTag(player), foul ? say(`foul-${foul}`) : ""), group);
}
