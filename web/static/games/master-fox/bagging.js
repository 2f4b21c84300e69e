// Tapping in a bag, or putting one right.

import { command } from "../../actions.js";
import { button, byId, keep, kept, rebuild, say, setText } from "../../page.js";
import { KINDS, pieceButton, pieceName } from "./pieces.js";

const BAG_LIMIT = 4;

export function mountBagging() {
  let state = null;
  let owner = null;
  // Each player's unsent pieces. Until the first tap, a bag shows what the referee has.
  let drafts = new Map(kept("bags")?.drafts);
  let round = kept("bags")?.round;
  let wasNeeded = false;

  const bag = () => drafts.get(owner) ?? state.players.find(({ name }) => name === owner).emptied ?? [];

  function change(pieces) {
    drafts.set(owner, pieces);
    show(state);
  }

  function choose(name) {
    owner = name;
    show(state);
  }

  async function send() {
    const sent = owner;
    if (!(await command({ do: "bag", player: sent, pieces: bag() }))) return;
    drafts.delete(sent);
    const next = state.players.find(({ name, emptied }) => name !== sent && (!emptied || drafts.has(name)));
    choose(next?.name ?? state.players[0].name);
    byId("bagging").open = Boolean(next);
  }

  function show(latest) {
    state = latest;
    const names = state.players.map(({ name }) => name);
    if (!state.can_correct || !names.includes(owner)) owner = names[0];
    // A round's bags can be corrected until the next mission.
    const searched = JSON.stringify([state.game_id, state.mission.length ? state.round : state.round - 1]);
    if (searched !== round || state.phase === "search") [round, drafts] = [searched, new Map()];
    keep("bags", { round, drafts: [...drafts] });
    const needed = state.blind && state.phase === "bags";
    if (needed && !wasNeeded) byId("bagging").open = true;
    wasNeeded = needed;
    byId("bagging").classList.toggle("needed", needed);
    byId("bagging").hidden = !state.can_correct;
    rebuild(byId("bag-owners"), names, () => names.map((name) => button("pill", () => choose(name), name)));
    names.forEach((name, index) => (byId("bag-owners").children[index].ariaPressed = String(name === owner)));
    const takeOut = (kind, index) =>
      pieceButton(kind, () => change(bag().filter((_, other) => other !== index)), say("fox-take-out", { piece: pieceName(kind) }));
    rebuild(byId("bag"), bag(), () => (bag().length ? bag().map(takeOut) : [say("fox-bag-empty")]));
    for (const choice of byId("bag-choices").children) choice.disabled = bag().length >= BAG_LIMIT;
    setText(byId("send-bag"), say("fox-fix-bag-send", { name: owner }));
  }

  byId("bag-choices").append(...KINDS.map((kind) => pieceButton(kind, () => change([...bag(), kind]))));
  byId("send-bag").addEventListener("click", send);
  return show;
}
