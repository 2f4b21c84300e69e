// Who plays, in turn order, and who gardens first.

import { byId, copyOf, nameOf, offer, playerName, say, setText } from "../../page.js";

const PIECES = ["blue", "orange", "yellow", "pink"];
// The fifth player has no piece, and borrows the gardener's.
const COLOURS = [...PIECES, "grey"];
// The fewest and the most players in each mode.
const LIMITS = { turns: [2, 5], team: [1, 4], race: [2, 4] };
const USUAL = 3;

export class Seats {
  #seats;
  #first;
  #counted;
  #mode;

  /** `counted` is called when the number of players changes. Nothing is shown until `seatFor`. */
  constructor(earlier, counted) {
    this.#seats = structuredClone(earlier?.players) ?? PIECES.slice(0, USUAL).map((colour) => ({ colour }));
    this.#first = this.#seats.find(({ colour }) => colour === earlier?.first_gardener);
    this.#counted = counted;
    byId("add-seat").addEventListener("click", () => this.#add());
    byId("first-gardener").addEventListener("change", ({ target }) => (this.#first = this.#seats[target.selectedIndex]));
  }

  /** Adds or removes seats, if the mode needs it. */
  seatFor(mode) {
    this.#mode = mode;
    const [fewest, most] = LIMITS[mode];
    while (this.count < fewest) this.#seats.push({ colour: this.#freeColour() });
    this.#keep(this.#seats.slice(0, most));
  }

  get count() {
    return this.#seats.length;
  }

  get startOptions() {
    return {
      players: this.#seats.map(({ colour, name, young, gentle }) => ({ colour, name: name?.trim() || null, young: Boolean(young), gentle: Boolean(gentle) })),
      first_gardener: byId("first-gardener").value,
    };
  }

  #freeColour() {
    return COLOURS.find((colour) => !this.#seats.some((seat) => seat.colour === colour));
  }

  #add() {
    this.#seats.push({ colour: this.#freeColour() });
    this.#show();
    this.#counted();
    byId("seats").lastElementChild.querySelector("input").focus();
  }

  #remove(leaving) {
    this.#keep(this.#seats.filter((seat) => seat !== leaving));
    this.#counted();
    byId("add-seat").focus();
  }

  #keep(seats) {
    this.#seats = seats;
    const grey = seats.find(({ colour }) => colour === "grey");
    if (grey && this.count < COLOURS.length) grey.colour = this.#freeColour();
    this.#show();
  }

  /** Whoever had that colour gets this seat's. */
  #recolour(seat, colour) {
    const holder = this.#seats.find((other) => other.colour === colour);
    if (holder) holder.colour = seat.colour;
    seat.colour = colour;
    this.#show();
    byId("seats").children[this.#seats.indexOf(seat)].querySelector("select").focus();
  }

  #show() {
    const full = this.count === COLOURS.length;
    byId("seats").replaceChildren(...this.#seats.map((seat, index) => this.#row(seat, index + 1, full ? COLOURS : PIECES)));
    byId("add-seat").hidden = this.count === LIMITS[this.#mode][1];
    byId("alone-note").hidden = this.count > 1;
    byId("first-field").hidden = this.#mode !== "turns";
    setText(byId("players-note"), say(this.#mode === "turns" ? "new-players-note" : "robot-players-note"));
    byId("grey-note").hidden = !full;
    this.#showGardeners();
  }

  #showGardeners() {
    const first = this.#seats.includes(this.#first) ? this.#first : this.#seats[0];
    offer(byId("first-gardener"), this.#seats.map((seat) => [seat.colour, playerName(seat)]), first.colour);
  }

  #row(seat, n, colours) {
    const row = copyOf("seat").firstElementChild;
    const [name, colour, young, gentle, remove] = ["name", "colour", "young", "gentle", "remove"].map((part) => row.querySelector(`.seat-${part}`));
    row.dataset.colour = seat.colour;
    row.querySelector("use").setAttribute("href", `#art-${seat.colour}`);
    Object.assign(name, { value: seat.name ?? "", placeholder: say("new-name"), ariaLabel: say("new-name-of", { n }) });
    name.addEventListener("input", () => {
      seat.name = name.value;
      this.#showGardeners();
    });
    offer(colour, colours.map((each) => [each, nameOf(each)]), seat.colour);
    colour.ariaLabel = say("new-colour-of", { n });
    colour.addEventListener("change", () => this.#recolour(seat, colour.value));
    young.checked = Boolean(seat.young);
    young.addEventListener("change", () => (seat.young = young.checked));
    gentle.checked = Boolean(seat.gentle);
    gentle.addEventListener("change", () => (seat.gentle = gentle.checked));
    remove.hidden = this.count === LIMITS[this.#mode][0];
    remove.ariaLabel = say("new-remove-of", { n });
    remove.addEventListener("click", () => this.#remove(seat));
    return row;
  }
}
