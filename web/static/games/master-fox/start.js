// The start form of Master Fox, filled in from the `earlier` options if there are any. `taught` is a set that is newer than those.

import { byId, copyOf, offer, say } from "../../page.js";
import { sheetNumbers } from "./marks.js";

const FEWEST = 2;
const MOST = 4;
const NO_CAMERA = "";

export function mount(choices, earlier, taught) {
  const chosenSet = () => choices.sets.find(({ id }) => id === byId("set").value);
  const rows = () => [...byId("seats").children];
  const seats = () => rows().map((row) => Number(row.querySelector("select").value));
  const [photo, numbers] = byId("sheets").children;

  function addSeat(name = "") {
    const row = copyOf("fox-seat").firstElementChild;
    row.querySelector("input").value = name;
    row.querySelector("button").addEventListener("click", () => {
      row.remove();
      showSeats();
      byId("add-seat").focus();
    });
    byId("seats").append(row);
    return row;
  }

  /** Whoever has no sheet yet gets the first free one. */
  function showSeats(wanted = seats()) {
    const sheets = chosenSet()?.sheets.map((_, index) => index + 1) ?? [];
    const free = sheets.filter((sheet) => !wanted.includes(sheet));
    rows().forEach((row, index) => {
      const [name, sheet, remove] = row.children;
      const n = index + 1;
      name.ariaLabel = say("new-name-of", { n });
      name.placeholder = say(index === 0 ? "fox-new-oldest" : n === rows().length ? "fox-new-youngest" : "new-name");
      sheet.ariaLabel = say("fox-new-sheet-of", { n });
      sheet.hidden = !sheets.length;
      const options = sheets.map((each) => [each, say("fox-sheet", { sheet: each })]);
      offer(sheet, options, sheets.includes(wanted[index]) ? wanted[index] : free.shift());
      remove.ariaLabel = say("new-remove-of", { n });
      remove.hidden = rows().length <= FEWEST;
    });
    byId("add-seat").hidden = rows().length >= MOST;
  }

  function showSet() {
    const set = chosenSet();
    byId("blind-note").hidden = Boolean(set);
    byId("sheets").hidden = byId("sheets-note").hidden = !set;
    if (!set) return;
    photo.onload = () => numbers.replaceChildren(...sheetNumbers(set.sheets, [photo.naturalWidth, photo.naturalHeight]));
    photo.src = `/api/teach/master-fox/sets/${set.id}.jpg`;
  }

  const sets = [...choices.sets.map(({ id, name }) => [id, name]), [NO_CAMERA, say("new-no-camera")]];
  offer(byId("set"), sets, taught ?? (earlier ? (earlier.set ?? NO_CAMERA) : sets[0][0]));
  offer(byId("goal"), choices.goals.map((goal) => [goal, say(`fox-new-goal-${goal}`)]), earlier?.goal);
  byId("real-cards").checked = Boolean(earlier?.real_cards);
  byId("lesson").checked = earlier ? Boolean(earlier.lesson) : true;
  for (const name of earlier?.players ?? Array(FEWEST).fill("")) addSeat(name);
  showSeats(earlier?.seats);
  showSet();
  byId("set").addEventListener("change", () => {
    showSeats();
    showSet();
  });
  byId("add-seat").addEventListener("click", () => {
    addSeat().querySelector("input").focus();
    showSeats();
  });

  return () => ({
    players: rows().map((row) => row.querySelector("input").value),
    seats: chosenSet() ? seats() : [],
    set: chosenSet()?.id ?? null,
    goal: Number(byId("goal").value),
    real_cards: byId("real-cards").checked,
    lesson: byId("lesson").checked,
  });
}
