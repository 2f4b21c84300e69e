// Teaching a set: a photo of the empty sheets, a photo of the pieces, and which is which.

import { poll, request } from "../../network.js";
import { button, byId, element, keep, kept, rebuild, say, setText } from "../../page.js";
import { API, ask, connect } from "../../teach-link.js";
import { announceTaught, mountLibrary, showRefusal } from "../../teach-library.js";
import { pin, sheetNumbers } from "./marks.js";
import { KINDS, picture, pieceName } from "./pieces.js";

const PICTURE_MS = 300;

const [live, marks] = byId("photo").children;
const showLibrary = mountLibrary({
  summary: ({ sheets }) => say("fox-teach-summary", { sheets: sheets.length }),
  keys: { remove: "fox-teach-delete", imported: "fox-teach-imported", tooLarge: "fox-set-too-large" },
});
let state = null;
let busy = false;
let kinds = []; // What each piece found has been named, or null.

const nextKind = () => KINDS.find((kind) => !kinds.includes(kind));

/** Looking at a photo takes a Pi some seconds, in which more taps must do nothing. */
async function goOn() {
  const { step } = state.lesson;
  busy = true;
  showNames();
  if (step !== "names") await ask(step, { count: Number(byId("count").value) });
  else if (await ask("save", { name: byId("name").value, kinds })) announceTaught("fox-teach-saved");
  busy = false;
  showNames();
}

const keepDraft = () => keep("set", { name: byId("name").value, count: byId("count").value, take: state.lesson.take, kinds });

/** The pieces' names hold for one photo, and the rest until the set is saved. */
function restore({ take, found }) {
  const draft = kept("set");
  kinds = draft?.take === take ? draft.kinds : Array(found).fill(null);
  byId("name").value = draft?.name ?? say("fox-teach-usual-name");
  if (draft) byId("count").value = draft.count;
}

function show(latest) {
  const moved = latest.lesson?.take !== state?.lesson?.take;
  state = latest;
  const { sets, lesson } = state;
  byId("library").hidden = Boolean(lesson);
  byId("lesson").hidden = !lesson;
  showLibrary(sets, state.limits);
  if (!lesson) return keep("set", null);
  if (moved) restore(lesson);
  for (const node of document.querySelectorAll("[data-steps]")) node.hidden = !node.dataset.steps.includes(lesson.step);
  setText(byId("step-title"), say(`fox-teach-${lesson.step}-title`));
  setText(byId("help"), say(`fox-teach-${lesson.step}-help`));
  setText(byId("onward"), say(lesson.step === "names" ? "fox-teach-save" : "fox-teach-photo"));
  const rings = lesson.size ? lesson.faults.map((at) => pin(element("i", "fox-fault"), at, lesson.size)) : [];
  marks.replaceChildren(...sheetNumbers(lesson.sheets, lesson.size), ...rings);
  rebuild(byId("found"), lesson.take, () => kinds.map((_, index) => foundPiece(index, lesson.take)));
  showNames();
  if (moved) byId("step-title").focus();
}

function foundPiece(index, take) {
  const cutOut = Object.assign(element("img", "fox-piece"), { src: `${API}/pieces/${index}.png?${take}`, alt: "" });
  const name = () => {
    kinds[index] = kinds[index] ? null : nextKind();
    keepDraft();
    showNames();
  };
  return button("fox-choice", name, cutOut, element("span"));
}

function showNames() {
  const kind = nextKind();
  rebuild(byId("wanted"), kind ?? null, () => (kind ? [picture(kind), say(`fox-teach-which-${kind}`)] : [say("fox-teach-named")]));
  kinds.forEach((named, index) => {
    const node = byId("found").children[index];
    node.ariaPressed = String(Boolean(named));
    setText(node.lastChild, named ? pieceName(named) : say("fox-teach-piece", { n: index + 1 }));
  });
  byId("onward").disabled = busy || kinds.includes(null);
}

byId("lesson").addEventListener("input", keepDraft);
byId("stop").addEventListener("click", () => ask("abandon"));
byId("back").addEventListener("click", () => ask("back", { step: state.lesson.step }));
byId("lesson").addEventListener("submit", (event) => {
  event.preventDefault();
  goOn();
});
connect(show, showRefusal);
poll({
  load: async () => !document.hidden && live.offsetParent && createImageBitmap(await (await request(`${API}/live.jpg`)).blob()),
  restMs: () => PICTURE_MS,
  // The last picture must not pass for a live one.
  failed: () => live.getContext("2d").clearRect(0, 0, live.width, live.height),
  show(frame) {
    if (!frame) return;
    Object.assign(live, { width: frame.width, height: frame.height });
    live.getContext("2d").drawImage(frame, 0, 0);
    frame.close();
  },
});
