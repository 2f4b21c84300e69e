// A past game in a few words.

import { confirmed, send } from "./actions.js";
import { button, listOf, nameOf, say } from "./page.js";
import { follow } from "./state.js";

const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

export const dateOf = (started) => dates.format(new Date(started));
export const occasion = ({ game, started }) => `${say(`game-${game}`)} · ${dateOf(started)}`;

/** A player who gave no name goes by the colour, in the family's language. */
export const shownName = (name, unnamed) => (Object.hasOwn(unnamed, name) ? nameOf(unnamed[name]) : name);

export const scores = ({ players, unnamed }) =>
  players.map(({ name, score }) => say("past-score", { name: shownName(name, unnamed), score })).join(" · ");

export function outcome({ finished, winners, unnamed }) {
  if (!finished) return say("past-unfinished");
  const names = winners.map((name) => shownName(name, unnamed));
  return say(names.length > 1 ? "past-won-together" : "past-won", { winners: listOf(names) });
}

let state = null;
follow((latest) => (state = latest));

/** A list of one button, or of none if the game is over, or is not the one that the demo's table is laid for. */
export function resumeButton({ id, game, finished }) {
  async function resume() {
    const another = state?.game && state.game_id && state.game_id !== id && !["starting", "over"].includes(state.phase);
    if (another && !(await confirmed(say("past-resume-ask"), say("past-resume")))) return;
    if (await send(`/api/games/${id}/resume`)) location.assign("/play");
  }
  const playable = document.querySelector("[data-playable]").dataset.playable.split(" ").includes(game);
  return finished || !playable ? [] : [button("pill bright", resume, say("past-resume"))];
}

/** Asks first, and resolves to whether the game is gone. */
export const deleted = async (id) => (await confirmed(say("past-delete-ask"), say("past-delete"))) && send(`/api/games/${id}/delete`);
