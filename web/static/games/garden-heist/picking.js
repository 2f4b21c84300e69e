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
    const alone = TOLD.includes(mode) && facts.high_five.size === 1;
    byId("lone-high-five").hidden = !alone;
    byId("send-pick").disabled = alone;
    keep("round", { round: shownRound, facts: told() });
  }

  const told = () => Object.fromEntries(Object.entries(facts).map(([fact, players]) => [fact, [...players]]));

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
    const round = JSON.stringify([mode, state.shift, state.round, state.last_round, state.players.map((p) => p.piece)]);
    if (round === shownRound) return;
    shownRound = round;
    if (!mode) return keep("round", null);
    if (mode !== before) byId("picking").open = TOLD.includes(mode);
    setText(byId("picking-title"), say(`fix-${mode}`));
    setText(byId("picking-note"), state.robot ? "" : say(`fix-${mode}-note`));
    map.draw(state.board);
    showMap(!TOLD.includes(mode));
    if (state.robot) byId("open-map").hidden = true;
    const known = kept("round")?.round === round ? kept("round").facts : state;
    facts = Object.fromEntries(Object.keys(FACT_ART).map((fact) => [fact, new Set(known[fact])]));
    const raccoons = TOLD.includes(mode) ? state.players.filter(({ piece }) => piece) : [];
    const highFives = state.variants.includes("high-five") && raccoons.length > 1;
    const offered = Object.keys(facts).filter((fact) => ({ high_five: highFives, caught: mode === "result" })[fact] ?? true);
    byId("result").replaceChildren(...raccoons.map((player) => resultRow(player, facts, offered, checkFacts)));
    checkFacts();
    byId("result").hidden = !raccoons.length;
    choose(mode === "change" ? state.last_round.pick : null);
  };
}

function modeOf({ phase, blind, last_round: lastRound, can_undo: canUndo, robot, robot_pick: robotPick }) {
  // Nobody picks for the Pi, which first has to be told what it could not hear.
  if (robot) return blind && phase === "pick" ? (robotPick ? "result" : "signs") : null;
  if (phase === "pick" || phase === "freeze") return blind ? "result" : "pick";
  // With no camera, another spot would tell the referee nothing: the round is undone and tapped in again.
  return ["ready", "over"].includes(phase) && lastRound && canUndo && !blind ? "change" : null;
}

function resultRow(player, facts, offered, changed) {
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
  const group = element("div", "facts", ...toggles);
  group.role = "group";
  group.ariaLabel = playerName(player);
  return element("li", "stack", nameTag(player), group);
}
