// The remote control: the Pi's button and window, and what every game lets people do.

import { command, commandAnyTime, confirmed } from "./actions.js";
import { showControl, showMeaning } from "./controls.js";
import { followGame } from "./games.js";
import { holdable } from "./gestures.js";
import { byId, say } from "./page.js";

let state = null;
let needed;

/** Each new form or question is brought into sight, and after it the news. */
function showNeeded() {
  const node = document.querySelector(".asking #question:not([hidden])") ?? document.querySelector(".needed:not([hidden])");
  const latest = node?.firstElementChild?.textContent ?? node?.id;
  if (latest === needed) return;
  needed = latest;
  scrollTo(0, 0);
  node?.scrollIntoView({ block: "nearest" });
}

/** A game's corrections say whether something that has no ruling yet is `undoable`. */
function show(latest, undoable) {
  state = latest;
  byId("between").hidden = Boolean(state.game);
  byId("again").hidden = !state.can_repeat;
  byId("to-new").classList.toggle("bright", !state.can_repeat);
  byId("remote").hidden = !state.game;
  // The Pi needs no window, but one that is shut must be opened.
  byId("window").hidden = !("window_closed" in state) || Boolean(state.robot && !state.window_closed);
  if (state.window_closed) showControl("window", "window-closed", "window-open");
  else showControl("window", "window-open", "window-close");
  if (state.paused) showControl("pause", "play", "play-resume");
  else showControl("pause", "pause", "play-pause");
  byId("pause").classList.toggle("bright", Boolean(state.paused));
  showMeaning(state);
  // A yes-or-no question comes before any form, and so does the way out of a pause.
  const asking = state.paused || ["yes", "no", "new-game"].includes(state.button.hold);
  document.body.classList.toggle("asking", Boolean(asking));
  byId("button").classList.toggle("next", Boolean(asking));
  showNeeded();
  byId("undo").disabled = !(state.can_undo || undoable);
}

const press = () => command({ do: "press" });
const hold = () => command({ do: "hold" });
holdable(byId("button"), { press, hold });
byId("again").addEventListener("click", press);
byId("hold").addEventListener("click", hold);
byId("window").addEventListener("click", () => command({ do: "window", closed: !state.window_closed }));
byId("undo").addEventListener("click", () => command({ do: "undo" }));
byId("repeat").addEventListener("click", () => commandAnyTime({ do: "repeat" }));
byId("pause").addEventListener("click", () => command({ do: "pause", on: !state.paused }));
byId("end").addEventListener("click", async () => {
  if (state.phase === "over" || (await confirmed(say("play-end-ask"), say("play-end")))) command({ do: "stop" });
});

followGame("corrections", byId("corrections"), show);
