// One past game. Its own `mount(game)` replays it.

import { mountPart } from "./games.js";
import { getJson, Refusal } from "./network.js";
import { byId, say, setText } from "./page.js";
import { deleted, occasion, outcome, resumeButton, scores } from "./past.js";

const { id } = byId("summary").dataset;

function show(game) {
  setText(byId("occasion"), occasion(game));
  setText(byId("outcome"), outcome(game));
  setText(byId("scores"), scores(game));
  byId("summary").append(...resumeButton(game));
  byId("delete").hidden = false;
  return mountPart(game.game, "replay", byId("replay"), game);
}

byId("delete").addEventListener("click", async () => {
  if (await deleted(id)) location.replace("/games");
});
getJson(`/api/games/${id}`).then(show, (error) => setText(byId("outcome"), error instanceof Refusal ? error.message : say("not-done")));
