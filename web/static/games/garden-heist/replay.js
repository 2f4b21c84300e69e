// The finished shifts of a past game.

import { byId, offer, say, setText } from "../../page.js";
import { shownName } from "../../past.js";
import { Rounds } from "./rounds.js";

export function mount({ shifts, board, colours, unnamed, spot_names: spotNames }) {
  byId(shifts.length ? "shifts" : "no-shifts").hidden = false;
  if (!shifts.length) return;
  const names = Object.fromEntries(Object.entries(colours).map(([name, colour]) => [colour, shownName(name, unnamed)]));
  const rounds = new Rounds();
  const open = () => {
    rounds.open(shifts[byId("shift").selectedIndex], board, names, spotNames);
    setText(byId("shifts").querySelector("h2"), say(rounds.watched ? "replay-title" : "replay-rounds"));
  };
  offer(byId("shift"), shifts.map(({ number, gardener }) => [number, say("replay-shift", { number, gardener: names[gardener] })]));
  byId("shift").addEventListener("change", open);
  open();
}
