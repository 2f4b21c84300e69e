// Keeps the tally in step with the referee. It is given the public state and nothing else.

import { showCountdown } from "./countdown.js";
import { followGame } from "./games.js";
import { byId, setText } from "./page.js";

const LONG_CAPTION_LETTERS = 120;

let dismissed = null;

followGame("tally", byId("tally-body"), showTally);
// Some last all evening, as when a phone is the only speaker.
byId("dismiss").addEventListener("click", () => (dismissed = byId("trouble-words").textContent));

function showTally(state) {
  document.body.dataset.phase = state.phase;
  const words = state.last_call ?? "";
  setText(byId("caption"), words);
  byId("caption").hidden = Boolean(state.question);
  byId("question").hidden = !state.question;
  // A question covers the caption, so it brings along what was said in the same breath.
  setText(byId("question"), state.question && words.includes(state.question) ? words : (state.question ?? ""));
  for (const id of ["caption", "question"]) byId(id).classList.toggle("long", byId(id).textContent.length > LONG_CAPTION_LETTERS);
  if (state.trouble !== dismissed) dismissed = null;
  // A trouble that has just been called is in the caption.
  byId("trouble").hidden = !state.trouble || Boolean(dismissed) || (!state.question && words === state.trouble);
  setText(byId("trouble-words"), state.trouble ?? "");
  byId("practice-banner").hidden = !state.practice;
  byId("blind").hidden = !state.blind;
  showCountdown(state.countdown);
  byId("confetti").hidden = !state.winners?.length;
}
