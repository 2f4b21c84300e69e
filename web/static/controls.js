import { byId, say, setText } from "./page.js";

/** Gives a large button of macros.html its drawing, and the words for the key `label`. */
export function showControl(id, drawing, label) {
  const use = byId(id).querySelector("use");
  if (use.getAttribute("href") !== `#art-${drawing}`) use.setAttribute("href", `#art-${drawing}`);
  setText(byId(id).querySelector("b"), say(label));
}

/** Labels the button and its hold with what they would do now. */
export function showMeaning({ button: { press, hold } }) {
  for (const [id, meaning] of Object.entries({ button: press, hold })) {
    setText(byId(id).querySelector("b"), say(`does-${meaning ?? "nothing"}`));
    byId(id).classList.toggle("idle", !meaning);
  }
}
