// A new game. Each game's `mount(choices, startOptions)` fills its form, and returns a function that reads it.

import { confirmed, load, send } from "./actions.js";
import { mountPart } from "./games.js";
import { byId, offer, say } from "./page.js";
import { follow } from "./state.js";
import { mountVoice } from "./voice.js";

let state = null;
follow((latest) => (state = latest));

const [choices, settings] = await Promise.all([load("/api/choices"), load("/api/settings")]);
// A change of language loads the page again, which must not cost what has been typed.
const draft = JSON.parse(sessionStorage.getItem("draft"));
sessionStorage.removeItem("draft");
let readOptions = null;

const startOptions = () => ({ game: byId("game").value, ...readOptions() });

async function showForm() {
  const game = byId("game").value;
  const earlier = draft?.game === game ? draft : choices[game].last;
  readOptions = await mountPart(game, "start", byId("start-options"), choices[game], earlier);
}

async function start(event) {
  event.preventDefault();
  const underWay = state?.game && !["starting", "over"].includes(state.phase) && (state.can_undo || state.last_round);
  if (underWay && !(await confirmed(say("new-replace-ask"), say("new-start")))) return;
  byId("start").disabled = true;
  if (await send("/api/start", startOptions())) {
    localStorage.setItem("game", byId("game").value);
    location.assign("/play");
  }
  byId("start").disabled = false;
}

const games = Object.keys(choices).filter((game) => byId(`${game}/start`));
const wanted = draft?.game ?? new URLSearchParams(location.search).get("game") ?? localStorage.getItem("game");
offer(byId("game"), games.map((game) => [game, say(`game-${game}`)]), wanted);
byId("game-choice").hidden = games.length < 2;
mountVoice(settings);
await showForm();
byId("game").addEventListener("change", showForm);
byId("language").addEventListener("change", () => sessionStorage.setItem("draft", JSON.stringify(startOptions())));
byId("new-game").addEventListener("submit", start);
byId("new-game").hidden = false;
