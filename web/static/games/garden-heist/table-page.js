// The virtual table: joins the referee's state, the table's layout and what the player has in hand.

import { Garden } from "./garden.js";
import { showControl, showMeaning } from "../../controls.js";
import { holdable } from "../../gestures.js";
import { advise, clutter, showAdvice, strayPiece, waitingPieces } from "./guide.js";
import { getJson, poll, post, Refusal } from "../../network.js";
import { byId, say, setText } from "../../page.js";
import { showReading } from "./picture.js";
import { follow } from "../../state.js";
import { followPicture } from "../../table-picture.js";
import "../../tally.js";

const LAYOUT_POLL_MS = 200;
const REFUSAL_MS = 4000;

let state = null;
let layout = null;
let held = null;
let refusalTimer = 0;
const sent = new Set(); // Pieces moved in this chant. The hands in the picture take a moment to follow.

const garden = new Garden({ take, move, setSpot });

async function act(action, body) {
  try {
    await post(`/api/table/${action}`, body);
  } catch (error) {
    setText(byId("refusal"), error instanceof Refusal ? error.message : say("not-done"));
    byId("refusal").hidden = false;
    clearTimeout(refusalTimer);
    refusalTimer = setTimeout(() => (byId("refusal").hidden = true), REFUSAL_MS);
    sent.delete(body.piece);
  }
}

function take(piece) {
  held = piece;
  show();
}

function move(piece, place) {
  act("move", { piece, place });
  sent.add(piece);
  take(nextToMove());
}

function setSpot(spot, spotState) {
  act("spot", { spot, state: spotState });
}

/** In the chant each raccoon comes to hand by itself, so that a move is one tap. */
function nextToMove() {
  if (state.phase !== "chant" || layout.autoplay) return null;
  return waitingPieces(layout, sent)[0] ?? null;
}

function tidy() {
  const stray = strayPiece(state, layout);
  if (stray) return move(stray, layout.raccoons[stray].home);
  const { spots, pieces } = clutter(state, layout);
  for (const piece of pieces) move(piece, null);
  for (const spot of spots) setSpot(spot, "straight");
}

let shownPhase = null;

function show() {
  if (!state || !layout) return;
  const phase = layout.autoplay ? "autoplay" : state.phase;
  if (phase !== shownPhase) {
    shownPhase = phase;
    sent.clear();
    held = nextToMove();
  }
  garden.show(layout, held, held && phase === "chant" ? layout.raccoons[held].moves : [], strayPiece(state, layout));
  showAdvice(advise(state, layout, { held, waiting: waitingPieces(layout, sent) }));
  showReading(layout);
  if (layout.window_closed) showControl("window", "window-closed", "window-open");
  else showControl("window", "window-open", "window-close");
  showMeaning(state);
  if (layout.autoplay) showControl("autoplay", "stop", "autoplay-stop");
  else showControl("autoplay", "play", "autoplay-start");
}

const hold = () => act("button", { hold: true });
holdable(byId("button"), { press: () => act("button", { hold: false }), hold });
byId("hold").addEventListener("click", hold);
byId("window").addEventListener("click", () => act("window", { closed: !layout?.window_closed }));
byId("autoplay").addEventListener("click", () => act("autoplay", { on: !layout?.autoplay }));
byId("tidy").addEventListener("click", tidy);

followPicture();
follow((latest) => {
  state = latest;
  show();
});
poll({
  load: () => getJson("/api/table"),
  restMs: () => LAYOUT_POLL_MS,
  show(latest) {
    layout = latest;
    show();
  },
});
