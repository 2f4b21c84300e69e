// Small helpers for writing on the page. Everything goes in as text, never as markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

const words = JSON.parse(byId("words").textContent);
const lists = new Intl.ListFormat(document.documentElement.lang);
const plurals = new Intl.PluralRules(document.documentElement.lang);

/** The catalogue's words for `key`, with their {blanks} filled in. */
export function say(key, blanks = {}) {
  return (words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}

/** Like `say`, with the words for that very number (`key-1`) or its plural form (`key-one`), if there are any. */
export const sayCount = (key, n, blanks = {}) =>
  say([`${key}-${n}`, `${key}-${plurals.select(n)}`].find((form) => form in words) ?? key, { n, ...blanks });

export const nameOf = (colour) => say(`colour-${colour}`);
export const playerName = ({ name, colour }) => name || nameOf(colour);
export const listOf = (items) => lists.format(items);

/** Writes only a change, since a screen reader speaks a live region each time that it is written. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** A drawing from art.svg. */
export function art(name) {
  const svg = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  svg.setAttribute("class", `art art-${name}`);
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `#art-${name}`);
  svg.append(use);
  return svg;
}

export function button(className, onClick, ...children) {
  const node = element("button", className, ...children);
  node.type = "button";
  node.addEventListener("click", onClick);
  return node;
}

/** A player's name, with the colour and its shape. */
export function nameTag(player) {
  const tag = element("span", "name-tag", art(player.colour), playerName(player));
  tag.dataset.colour = player.colour;
  return tag;
}

/** Fills a select from pairs of a value and its words. */
export function offer(select, options, chosen = select.value) {
  rebuild(select, options, () => options.map(([value, text]) => new Option(text, value)));
  select.value = chosen;
  if (select.selectedIndex < 0) select.selectedIndex = 0;
}

export const copyOf = (templateId) => byId(templateId).content.cloneNode(true);

const builtFrom = new WeakMap();

/** Fills `node` with `build()` unless `data` is as it was last time, so that focus and animations last. */
export function rebuild(node, data, build) {
  const key = JSON.stringify(data);
  if (builtFrom.get(node) === key) return;
  builtFrom.set(node, key);
  node.replaceChildren(...build());
}

/** What has been typed outlasts a reload of this tab. `null` forgets it. */
export const keep = (key, value) => sessionStorage.setItem(`kept ${key}`, JSON.stringify(value));
export const kept = (key) => JSON.parse(sessionStorage.getItem(`kept ${key}`));

/** Enter in a box of `node` goes on to the next box, or closes a phone's keyboard. It must not send the form. */
export function enterGoesOn(node) {
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.defaultPrevented || !event.target.matches("input")) return;
    event.preventDefault();
    if (!["text", "number"].includes(event.target.type)) return;
    const boxes = [...(event.target.closest("ol, .teach-grid")?.querySelectorAll(`[type=${event.target.type}]`) ?? [])];
    event.target.blur();
    boxes[boxes.indexOf(event.target) + 1]?.focus();
  });
}
