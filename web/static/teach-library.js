// The list of what has been taught, in any game.

import { confirmed } from "./actions.js";
import { button, byId, element, rebuild, say, setText } from "./page.js";
import { API, ask, KIND, upload } from "./teach-link.js";

export function announce(key) {
  byId("done").hidden = !key;
  setText(byId("done-text"), key ? say(key) : "");
}

export function libraryButton(key, act) {
  const onClick = () => {
    announce(null);
    act();
  };
  return button("pill", onClick, say(key));
}

/** A refusal stays on show, in the wizard or in the library, since mending it takes both hands. */
export function showRefusal(text) {
  for (const [id, here] of [["refusal", byId("library").hidden], ["library-refusal", !byId("library").hidden]]) {
    byId(id).hidden = !(text && here);
    setText(byId(id), text ?? "");
  }
}

/**
 * `summary(item)` gives an item's line, and `more(item)` its game's own buttons. `keys` name the game's words.
 * Returns the function that shows the items.
 */
export function mountLibrary({ summary, more = () => [], keys }) {
  let limits = null;

  function card(item) {
    const title = element("h3", "", item.name);
    title.id = `taught-${item.id}`;
    const file = element("a", "pill", say("teach-export"));
    file.href = `${API}/${KIND}s/${item.id}.zip`;
    const actions = [...more(item), libraryButton("teach-rename", () => rename(item)), file, libraryButton("teach-delete", () => remove(item))];
    for (const action of actions) action.setAttribute("aria-describedby", title.id);
    return element("li", "card", element("div", "", title, element("p", "note", summary(item))), element("div", "row", ...actions));
  }

  function rename(item) {
    const field = byId("new-name");
    setText(byId("rename-title"), say("teach-rename-title", item));
    Object.assign(field, { value: item.name, maxLength: limits.name });
    byId("rename-form").onsubmit = (event) => {
      event.preventDefault();
      byId("rename").close();
      ask("rename", { [KIND]: item.id, name: field.value });
    };
    byId("rename").showModal();
    field.select();
  }

  async function remove(item) {
    if (await confirmed(say(keys.remove, item), say("teach-delete"))) ask("delete", { [KIND]: item.id });
  }

  byId("rename-no").addEventListener("click", () => byId("rename").close());
  byId("begin").addEventListener("click", () => {
    announce(null);
    ask("begin");
  });
  byId("import").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    announce("teach-busy");
    announce((await upload(file, limits.file, keys.tooLarge)) ? keys.imported : null);
    target.value = "";
  });
  return (items, latest) => {
    limits = latest;
    byId("empty-library").hidden = items.length > 0;
    rebuild(byId("taught"), items, () => items.map(card));
  };
}
