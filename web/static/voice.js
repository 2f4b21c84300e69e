// The language, the amount of talk and the volume. They take effect at once, and the referee answers so that they can be heard.

import { send } from "./actions.js";
import { byId, offer } from "./page.js";

export function mountVoice({ language, languages, talk, volume }) {
  offer(byId("language"), Object.entries(languages), language);
  byId("talk").value = talk;
  byId("volume").value = volume;
  byId("language").addEventListener("change", ({ target }) => send("/api/settings", { language: target.value }));
  byId("talk").addEventListener("change", ({ target }) => send("/api/settings", { talk: target.value }));
  byId("volume").addEventListener("change", ({ target }) => send("/api/settings", { volume: target.valueAsNumber }));
}
