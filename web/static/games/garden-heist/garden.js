// The targets over the picture, the tray of raccoons under it, and a spot's menu.

import { byKeyboard, draggable } from "../../gestures.js";
import { art, byId, element, nameOf, rebuild, say, setText } from "../../page.js";
import { placeInWords } from "./places.js";

// A raccoon dropped further than this share of the picture's width from every place leaves the board.
const DROP_REACH = 0.1;

export class Garden {
  #actions;
  #layout = null;
  #held = null;
  #legal = [];
  #menuSpot = null;

  /** `actions` has take(piece | null), move(piece, place | null) and setSpot(spot, state). */
  constructor(actions) {
    this.#actions = actions;
    byId("off-board").addEventListener("click", () => actions.move(this.#held, null));
    for (const choice of byId("menu").querySelectorAll("button")) {
      choice.addEventListener("click", () => {
        actions.setSpot(this.#menuSpot, choice.dataset.state);
        this.#closeMenu();
      });
    }
    document.addEventListener("pointerdown", ({ target }) => {
      if (!target.closest("#menu, .place")) this.#closeMenu();
    });
    document.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      this.#closeMenu();
      actions.take(null);
    });
  }

  /** `held` is the piece in hand, and `legal` the places to light up for it, and `stray` a piece to guide home. */
  show(layout, held, legal, stray) {
    this.#layout = layout;
    this.#held = held;
    this.#legal = stray && (held ?? stray) === stray ? [layout.raccoons[stray].home] : legal;
    if (held) this.#closeMenu();
    const places = [...Object.keys(layout.spots), "path"];
    const pieces = Object.keys(layout.raccoons);
    document.body.style.setProperty("--aspect", layout.size[0] / layout.size[1]);
    rebuild(byId("places"), places, () => places.map((place) => this.#newPlace(place)));
    rebuild(byId("handles"), pieces, () => pieces.map((piece) => this.#newHandle(piece)));
    rebuild(byId("tray"), pieces, () => pieces.map((piece) => this.#newPiece(piece)));
    byId("places").dataset.colour = held ?? stray ?? "";
    byId("off-board").disabled = !held;
    for (const target of byId("places").children) this.#showPlace(target);
    pieces.forEach((piece, index) => this.#showPiece(piece, index));
  }

  #newPlace(place) {
    const label = element("span", "", place === "path" ? say("path") : place);
    const target = element("button", place === "path" ? "place path" : "place", label);
    target.dataset.place = place;
    target.addEventListener("click", () => {
      if (this.#held) this.#actions.move(this.#held, place);
      else if (place === "path" || place === this.#menuSpot) this.#closeMenu();
      else this.#openMenu(place);
    });
    return target;
  }

  #newHandle(piece) {
    return this.#grippable(element("div", "handle", art(piece)), piece, () => {
      // A tap on a glowing place is a move, even with another raccoon standing there.
      const { place } = this.#layout.raccoons[piece];
      if (piece !== this.#held && this.#legal.includes(place)) this.#actions.move(this.#held, place);
      else this.#choose(piece);
    });
  }

  #newPiece(piece) {
    const name = element("b", "", art(piece), nameOf(piece));
    const button = element("button", "piece", art("raccoon"), name, element("small"));
    return this.#grippable(button, piece, (click) => {
      this.#choose(piece);
      // With the keyboard, choosing a raccoon leads on to its places.
      const first = byId("places").querySelector(".legal") ?? byId("places").firstChild;
      if (byKeyboard(click) && this.#held) first.focus();
    });
  }

  /** A second tap puts a raccoon down, except in the chant: there a newcomer taps the one the hint names. */
  #choose(piece) {
    this.#actions.take(piece === this.#held && !this.#legal.length ? null : piece);
  }

  #grippable(node, piece, tap) {
    node.dataset.colour = piece;
    draggable(node, piece, {
      tap,
      lift: () => this.#actions.take(piece),
      over: (event) => {
        const under = event && this.#placeUnder(event);
        for (const { classList, dataset } of byId("places").children) {
          classList.toggle("under", dataset.place === under);
        }
      },
      drop: (event) => this.#actions.move(piece, this.#placeUnder(event)),
    });
    return node;
  }

  #showPlace(target) {
    const { place } = target.dataset;
    const spot = this.#layout.spots[place];
    const isLegal = this.#legal.includes(place);
    this.#position(target, this.#centreOf(place));
    target.classList.toggle("legal", isLegal);
    target.classList.toggle("yellow", Boolean(spot?.yellow));
    target.classList.toggle("lifted", spot?.state === "lifted");
    target.ariaExpanded = spot && !this.#held ? String(place === this.#menuSpot) : null;
    const words = spot
      ? [say("spot", { spot: place }), spot.yellow && say("spot-yellow"), say(`spot-${spot.state}`)]
      : [say("path")];
    target.ariaLabel = [...words, isLegal && say("spot-legal")].filter(Boolean).join(", ");
  }

  #showPiece(piece, index) {
    const { place, at, playing, home } = this.#layout.raccoons[piece];
    const handle = byId("handles").children[index];
    this.#position(handle, at);
    handle.classList.toggle("held", piece === this.#held);
    handle.classList.toggle("hiding", place in this.#layout.spots && place === home);

    const button = byId("tray").children[index];
    const where = playing || place ? placeInWords(place) : say("not-playing");
    setText(button.querySelector("small"), where);
    button.classList.toggle("resting", !playing);
    button.ariaPressed = String(piece === this.#held);
    button.ariaLabel = say("raccoon", { name: nameOf(piece), place: where });
  }

  /** One target covers a spot and the ground behind it: on a phone the two are a fingertip apart. */
  #centreOf(place) {
    if (place === "path") return this.#layout.path;
    const { at, behind } = this.#layout.spots[place];
    return at.map((value, axis) => (2 * value + behind[axis]) / 3);
  }

  #position(node, [x, y]) {
    node.style.setProperty("--x", x / this.#layout.size[0]);
    node.style.setProperty("--y", y / this.#layout.size[1]);
  }

  #placeUnder({ clientX, clientY }) {
    let nearest = null;
    let reach = DROP_REACH * byId("garden").clientWidth;
    for (const target of byId("places").children) {
      const box = target.getBoundingClientRect();
      const distance = Math.hypot(clientX - box.x - box.width / 2, clientY - box.y - box.height / 2);
      if (distance < reach) [nearest, reach] = [target.dataset.place, distance];
    }
    return nearest;
  }

  #openMenu(spot) {
    const menu = byId("menu");
    const { state } = this.#layout.spots[spot];
    const choices = [...menu.querySelectorAll("button")];
    const likeliest = state === "lifted" ? "straight" : "lifted";
    this.#menuSpot = spot;
    this.#position(menu, this.#centreOf(spot));
    menu.ariaLabel = say("spot", { spot });
    setText(byId("menu-title"), menu.ariaLabel);
    for (const choice of choices) {
      choice.hidden = choice.dataset.state === state;
      choice.classList.toggle("bright", choice.dataset.state === likeliest);
    }
    menu.hidden = false;
    menu.querySelector(".bright").focus();
  }

  #closeMenu() {
    const menu = byId("menu");
    if (menu.contains(document.activeElement)) {
      [...byId("places").children].find((target) => target.dataset.place === this.#menuSpot)?.focus();
    }
    menu.hidden = true;
    this.#menuSpot = null;
  }
}
