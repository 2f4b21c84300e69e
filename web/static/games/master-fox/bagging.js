// Tapping in a bag, or putting one right.

import { command } from "../../actions.js";
import { button, byId, rebuild, say, setText } from "../../page.js";
import { KINDS, pieceButton, pieceName } from "./pieces.js";

const BAG_LIMIT = 4;

export function mountBagging() {
  let state = null;
  let owner = null;
  let draft = null; // Until the first tap, the bag shows what the referee has.
  let wasNeeded = false;

  const bag = () => draft ?? state.players.find(({ name }) => name === owner).emptied ?? [];

  function change(pieces) {
    draft = pieces;
    show(state);
  }

  function choose(name) {
    owner = name;
    change(null);
  }

  async function send() {
    const sent = owner;
    if (!(await command({ do: "bag", player: sent, pieces: bag() }))) return;
    const next = state.players.find(({ name, emptied }) => name !== sent && !emptied);
    choose(next?.name ?? state.players[0].name);
    byId("bagging").open = Boolean(next);
  }

  function show(latest) {
    state = latest;
    const names = state.players.map(({ name }) => name);
    if (!state.can_correct || !names.includes(owner)) [owner, draft] = [names[0], null];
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
