// A finished shift, round by round: the routes that the raccoons took and, if the Pi gardened, what it suspected.

import { art, byId, element, listOf, nameTag, playerName, say, setText } from "../../page.js";
import { GardenMap } from "./map.js";
import { placeInWords, spotInWords } from "./places.js";

export class Rounds {
  #map = new GardenMap(byId("route-map"));
  #rounds = [];
  #played = 1;
  #watched = true;
  #names;
  #spotNames;

  constructor() {
    byId("earlier").addEventListener("click", () => this.#show(this.#played - 1));
    byId("later").addEventListener("click", () => this.#show(this.#played + 1));
  }

  /** `names` are the players', by colour. */
  open({ rounds }, board, names, spotNames) {
    this.#rounds = rounds;
    this.#names = names;
    this.#spotNames = spotNames;
    this.#map.draw(board);
    // With no camera, a shift has only its story, unless the picks were noted.
    this.#watched = rounds.some((round) => movesOf(round).some(({ place }) => place));
    byId("route-map").hidden = !this.#watched && !rounds.some(({ pick }) => pick);
    this.#show(1);
  }

  /** Whether the camera saw where anyone went. */
  get watched() {
    return this.#watched;
  }

  /** After the last round comes the first again. */
  advance() {
    this.#show((this.#played % this.#rounds.length) + 1);
  }

  #show(played) {
    const rounds = this.#rounds;
    const round = rounds[played - 1];
    this.#played = played;
    // Earlier routes would clutter a heat map.
    this.#map.showRoutes((round.hunch ? [round] : rounds.slice(0, played)).flatMap(movesOf));
    this.#map.showPieces(movesOf(round).map(({ colour, place, foul }) => ({ colour, place: place ?? toldPlace(colour, round), faint: Boolean(foul) })));
    this.#map.showChances(round.hunch?.chances);
    this.#map.select([round.pick]);
    setText(byId("round"), say("replay-round", { round: played, rounds: rounds.length }));
    byId("earlier").disabled = played === 1;
    byId("later").disabled = played === rounds.length;
    byId("heat-note").hidden = !round.hunch;
    const moves = movesOf(round).map((move) => storyLine(move, this.#names[move.colour], round, this.#watched));
    const pick = round.hunch ? [this.#hunchLine(round)] : byId("route-map").hidden ? [] : [pickLine(round)];
    byId("round-story").replaceChildren(...pick, ...moves);
  }

  #hunchLine({ pick, hunch }) {
    const named = (colours) => listOf(colours.map((colour) => playerName({ colour, name: this.#names[colour] })));
    const reasons = hunch.reasons.map(({ why, who }) => say(`robot-why-${why}`, { who: named(who) }));
    const picked = say("robot-picked", { spot: spotInWords(pick, this.#spotNames) });
    return element("li", "hunch", art("pi"), element("p", "callout", [picked, ...reasons].join(" ")));
  }
}

function movesOf({ moves }) {
  const all = Object.entries(moves);
  return all.map(([colour, move], index) => ({ colour, ...move, lane: index - (all.length - 1) / 2 }));
}

const pickLine = ({ pick }) => element("li", "row", art("glass"), say(pick ? "replay-pick" : "replay-no-pick", { spot: pick }));

const toldPlace = (colour, round) => (round.on_path.includes(colour) ? "path" : round.caught.includes(colour) ? round.pick : null);

function storyLine({ colour, place, foul }, name, round, watched) {
  const badges = [
    foul && ["oops", `foul-${foul}`],
    round.gnawing.includes(colour) && ["apple", "fix-fact-gnawing"],
    round.high_five.includes(colour) && ["hand", "fix-fact-high-five"],
    round.on_path.includes(colour) && ["can", "badge-trash-can"],
    round.caught.includes(colour) && ["glass", "badge-found"],
  ].filter(Boolean);
  const where = place ? placeInWords(place) : badges.length ? "" : say(watched ? "replay-unseen" : "replay-hidden");
  const shown = badges.map(([icon, key]) => element("span", `badge ${icon}`, art(icon), say(key)));
  return element("li", "row", nameTag({ colour, name }), where, ...shown);
}
