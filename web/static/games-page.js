// Past games, and who won how many.

import { load } from "./actions.js";
import { button, byId, element, say, sayCount } from "./page.js";
import { dateOf, deleted, occasion, outcome, resumeButton, scores, shownName } from "./past.js";

const { games, wins, damaged } = await load("/api/games");
const unnamed = Object.assign({}, ...games.map((game) => game.unnamed));
const most = Math.max(1, ...wins.map((player) => player.wins));

function winsRow({ name, wins: won }) {
  const bar = element("span", "bar");
  bar.style.setProperty("--share", won / most);
  return element("li", "", element("b", "", shownName(name, unnamed)), bar, sayCount("past-wins", won));
}

function gameRow(game) {
  const link = element("a", "pill", say("past-open"));
  link.href = `/games/${game.id}`;
  const result = element("div", "grow", element("h3", "", outcome(game)), element("p", "", scores(game)));
  return element("li", "row past", element("p", "note", occasion(game)), result, link, ...resumeButton(game));
}

function damagedRow({ id, started }) {
  const remove = button("pill", async () => (await deleted(id)) && location.reload(), say("past-delete"));
  const title = element("div", "", element("p", "note", started ? dateOf(started) : ""), element("h3", "", say("past-damaged")));
  return element("li", "stack", title, element("p", "", say("game-damaged")), remove);
}

byId("damaged").append(...damaged.map(damagedRow));
byId("damaged").hidden = !damaged.length;
byId("wins").append(...wins.map(winsRow));
byId("games").append(...games.map(gameRow));
byId(games.length ? "some" : "none").hidden = false;
