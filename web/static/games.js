// Each game brings its own parts of the pages: templates/games/GAME/PART.html and static/games/GAME/PART.js.

import { byId, copyOf } from "./page.js";
import { follow } from "./state.js";

const RELOAD_MS = 3000;

/** Fills `node` with a game's `part`, and resolves to whatever that script's `mount(...given)` returns. */
export async function mountPart(game, part, node, ...given) {
  const script = await import(`./games/${game}/${part}.js`);
  node.replaceChildren(copyOf(`${game}/${part}`));
  return script.mount(...given);
}

/**
 * Keeps the `part` of the game in play in `node`. Its `mount()` returns a function that shows a state.
 * Between games, the template `welcome/PART` stands in, if there is one. `shown` gets each state afterwards,
 * with what that function returned.
 */
export function followGame(part, node, shown = () => {}) {
  let game;
  let show = null;
  let latest = null;
  let changing = false;

  async function change() {
    changing = true;
    game = latest.game;
    try {
      show = game ? await mountPart(game, part, node) : welcome();
    } catch (error) {
      // A browser never fetches a script again that it once failed to get.
      setTimeout(() => location.reload(), RELOAD_MS);
      throw error;
    }
    changing = false;
    update(latest);
  }

  function welcome() {
    node.replaceChildren(byId(`welcome/${part}`) ? copyOf(`welcome/${part}`) : "");
    return () => {};
  }

  function update(state) {
    latest = state;
    if (changing) return;
    if (state.game !== game) return void change();
    shown(state, show(state));
  }

  follow(update);
}
