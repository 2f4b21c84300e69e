// The family's own names for the hiding spots, given on a map.

import { byId, say, setText } from "../../page.js";
import { GardenMap } from "./map.js";
import { spotInWords } from "./places.js";

export class SpotNames {
  #map = new GardenMap(byId("naming-map"), (spot) => {
    this.#choose(spot);
    byId("spot-name").focus();
  });
  #spots = [];
  #names = {};
  #byBoard = new Map();
  #chosen;

  constructor() {
    byId("spot-name").addEventListener("input", ({ target }) => {
      this.#names[this.#chosen] = target.value.trim();
      this.#showGiven();
    });
    // Enter goes on to the next spot. It must not start the game.
    byId("spot-name").addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.#choose(this.#spots[(this.#spots.indexOf(this.#chosen) + 1) % this.#spots.length]);
    });
  }

  get startOptions() {
    return Object.fromEntries(this.#spots.filter((spot) => this.#names[spot]).map((spot) => [spot, this.#names[spot]]));
  }

  show(board, names) {
    this.#spots = board.rows.flat();
    // A look at another board must not cost what has been typed for this one.
    this.#names = this.#byBoard.get(board) ?? { ...names };
    this.#byBoard.set(board, this.#names);
    this.#map.draw(board);
    this.#choose(this.#spots[0]);
    this.#showGiven();
  }

  #choose(spot) {
    this.#chosen = spot;
    this.#map.select([spot]);
    setText(byId("spot-name-label"), say("robot-name-of", { spot }));
    byId("spot-name").value = this.#names[spot] ?? "";
  }

  #showGiven() {
    const named = Object.keys(this.startOptions);
    this.#map.mark("has-name", named);
    setText(byId("given-names"), named.map((spot) => spotInWords(spot, this.#names)).join(" · "));
  }
}
