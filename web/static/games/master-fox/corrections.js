// What people tell the referee: real cards, thefts, bags and eggs.

import { command, commandAnyTime } from "../../actions.js";
import { button, byId, element, rebuild, say, setText } from "../../page.js";
import { mountBagging } from "./bagging.js";
import { LOOT, pieceButton, pieceName } from "./pieces.js";

const MISSION_CARDS = 3;

export function mount() {
  const parts = [mountCards(), showTheft, mountBagging(), showEggs];
  return (state) => parts.forEach((show) => show(state));
}

function mountCards() {
  let cards = [];

  function choose(chosen) {
    cards = chosen;
    LOOT.forEach((kind, index) => (byId("card-choices").children[index].ariaPressed = String(cards.includes(kind))));
    byId("send-cards").disabled = cards.length < MISSION_CARDS;
  }

  /** A fourth card replaces the first. */
  const toggle = (kind) => choose(cards.includes(kind) ? cards.filter((card) => card !== kind) : [...cards, kind].slice(-MISSION_CARDS));
  byId("card-choices").append(...LOOT.map((kind) => pieceButton(kind, () => toggle(kind))));
  byId("send-cards").addEventListener("click", async () => (await command({ do: "cards", mission: cards })) && choose([]));
  choose([]);
  return (state) => (byId("cards").hidden = !(state.real_cards && state.phase === "ready"));
}

function showTheft({ phase, thief, legal_thefts: thefts }) {
  byId("theft").hidden = phase !== "theft";
  setText(byId("theft-title"), say("fox-phase-theft", { thief }));
  byId("spare").onclick = () => command({ do: "spare", thief });
  const steal = (theft) =>
    pieceButton(theft.piece, () => command({ do: "steal", ...theft }), say("fox-steal", { ...theft, piece: pieceName(theft.piece) }));
  rebuild(byId("victims"), thefts, () =>
    [...new Set(thefts.map(({ victim }) => victim))].map((name) => {
      const loot = element("div", "fox-palette", ...thefts.filter(({ victim }) => victim === name).map(steal));
      return element("li", "stack", element("h3", "", name), loot);
    }),
  );
}

function showEggs({ players, can_adjust: canAdjust }) {
  const list = byId("adjustments");
  rebuild(list, players.map(({ name }) => name), () => players.map(stepper));
  players.forEach(({ score }, index) => {
    setText(list.children[index].querySelector("b"), String(score));
    const [less, more] = list.children[index].querySelectorAll("button");
    less.disabled = !canAdjust || score === 0;
    more.disabled = !canAdjust;
  });
}

function stepper({ name }) {
  const step = (eggs, sign, key) => {
    const node = button("pill round", () => commandAnyTime({ do: "adjust", player: name, eggs }), sign);
    node.ariaLabel = say(key, { name });
    return node;
  };
  const less = step(-1, "−", "fox-fix-egg-less");
  return element("li", "row fox-stepper", element("span", "grow", name), less, element("b"), step(1, "+", "fox-fix-egg-more"));
}
