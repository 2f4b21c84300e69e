// What happened to one player in a round, for the tally and for past games.

import { element, say, sayCount } from "../../page.js";
import { pictures, pieceName } from "./pieces.js";

export function theftNotes(thefts, name) {
  return thefts
    .filter(({ thief, victim }) => [thief, victim].includes(name))
    .map((theft) => say(theft.thief === name ? "fox-note-stole" : "fox-note-robbed", { ...theft, piece: pieceName(theft.piece) }));
}

/** Each reason for the score, with its pieces, and the eggs that came of it. */
export function scored(round, name) {
  const counted = round.counts[name].flatMap(({ pieces }) => pieces);
  // A lone snake or hammer has done its work before the score, and is in no count.
  const used = round.bags[name].filter((piece) => ["snake", "hammer"].includes(piece) && !counted.includes(piece));
  const lines = [...round.counts[name], ...used.map((piece) => ({ reason: piece, pieces: [piece], points: 0 }))];
  const counts = lines.map(({ reason, pieces, points }) => {
    const sum = element("b", "", points < 0 ? `−${-points}` : `+${points}`);
    const why = element("small", "", say(`fox-reason-${reason}`));
    return element("span", points < 0 ? "fox-count minus" : "fox-count", ...pictures(pieces), element("span", "", sum, why));
  });
  return [...counts, element("b", "fox-earned", sayCount("fox-earned", round.earned[name]))];
}
