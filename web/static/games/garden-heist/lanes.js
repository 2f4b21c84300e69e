// Each player's lane: name, marker on the track, tokens and badges. A team shares a lane, and each member has a row below.

import { art, byId, copyOf, element, nameOf, playerName, rebuild, say, setText } from "../../page.js";

const TEAM = "team";
const TOKENS_TO_END_SHIFT = 5;
const SHORT_NAME_LETTERS = 9;
// Past this share of the track, there is more room for badges behind the marker than before it.
const AHEAD_SHARE = 0.4;

export function showLanes(state) {
  const raccoons = state.players.filter(({ piece }) => piece);
  const team = state.mode === "team" && raccoons.length > 1 ? raccoons : [];
  // Each side has one marker.
  const sides = [...state.players.filter((player) => !team.includes(player)).map((player) => [player]), team].filter((side) => side.length);
  const goal = state.finish_line + 1;
  byId("lanes").style.setProperty("--goal", goal);
  rebuild(byId("lanes"), [sides.map(coloursOf), goal], () => sides.map((side) => newLane(coloursOf(side), goal)));
  sides.forEach((side, index) => showLane(byId("lanes").children[index], side, goal, state));

  byId("team").hidden = !team.length;
  rebuild(byId("team"), coloursOf(team), () => coloursOf(team).map((colour) => newRow(colour)));
  team.forEach((player, index) => {
    const standing = say("robot-member", { name: playerName(player), tokens: player.tokens });
    showRow(byId("team").children[index], playerName(player), standing, player.tokens, badgesOf(player, state));
  });
}

const coloursOf = (players) => players.map(({ colour }) => colour);

/** A name, tokens and badges, with no track yet. */
function newRow(colour) {
  const row = copyOf("lane").firstElementChild;
  row.dataset.colour = colour;
  row.querySelector(".shape use").setAttribute("href", `#art-${colour === TEAM ? "face" : colour}`);
  return row;
}

function newLane(colours, goal) {
  const lane = newRow(colours.length > 1 ? TEAM : colours[0]);
  for (let space = 0; space <= goal; space++) {
    const stone = space < goal ? element("span", "stone") : element("span", "stone goal", art("crown"));
    stone.style.setProperty("--at", space);
    lane.querySelector(".stones").append(stone);
  }
  const marker = lane.querySelector(".marker");
  marker.append(...colours.map(newFigure));
  marker.addEventListener("transitionstart", () => marker.classList.add("walking"));
  marker.addEventListener("transitionend", () => marker.classList.remove("walking"));
  return lane;
}

function newFigure(colour) {
  const figure = copyOf(colour === "robot" ? "pi-figure" : "raccoon-figure").firstElementChild;
  figure.dataset.colour = colour;
  figure.querySelector(".shape")?.setAttribute("href", `#art-${colour}`);
  return figure;
}

function showLane(lane, [player, ...mates], goal, state) {
  const { colour, score, tokens } = player;
  const headStart = state.head_starts[colour];
  const news = headStart && state.shift === 1 && state.round === 1 ? [["play", say("robot-head-start", { n: headStart })]] : [];
  if (mates.length) {
    showRow(lane, say("raccoons"), say("robot-team-standing", { score, goal }), 0, news);
  } else {
    const facts = { name: playerName(player), colour: nameOf(colour), score, goal, tokens };
    const badges = badgesOf(player, state);
    showRow(lane, facts.name, say(player.name ? "standing-named" : "standing", facts), tokens, badges.length ? badges : news);
  }
  lane.classList.toggle("gardener", colour === state.gardener && state.phase !== "over");
  lane.classList.toggle("winner", state.winners.includes(colour));
  lane.classList.toggle("gnawing", [player, ...mates].some((each) => state.gnawing.includes(each.colour)));
  setText(lane.querySelector(".score"), String(score));
  lane.classList.toggle("ahead", score > goal * AHEAD_SHARE);
  lane.style.setProperty("--at", Math.min(score, goal));
  lane.querySelectorAll(".stone").forEach((stone, space) => stone.classList.toggle("passed", space <= score));
}

function showRow(row, name, standing, tokens, badges) {
  setText(row.querySelector(".standing"), standing);
  setText(row.querySelector(".name"), name);
  row.querySelector(".name").classList.toggle("long", name.length > SHORT_NAME_LETTERS);
  showTokens(row.querySelector(".tokens"), tokens);
  rebuild(row.querySelector(".badges"), badges, () =>
    badges.map(([icon, text]) => element("span", `badge ${icon}`, art(icon), text)),
  );
}

/** Tokens that are already there stay, so that only a new one pops in. */
function showTokens(row, count) {
  const places = Math.max(count, TOKENS_TO_END_SHIFT);
  while (row.children.length > places) row.lastChild.remove();
  while (row.children.length < places) row.append(element("span", "slot"));
  [...row.children].forEach((place, index) => {
    const earned = index < count;
    if (earned === place.matches(".slot")) place.replaceWith(earned ? art("token") : element("span", "slot"));
  });
}

/** Pairs of a drawing and its words. */
function badgesOf({ colour, piece }, state) {
  if (state.phase === "over") return state.winners.includes(colour) ? [["crown", say("badge-winner")]] : [];
  const justEnded = state.phase === "ready" ? state.last_round : null;
  const badges = [
    colour === state.gardener && !state.robot && ["hat", say("badge-gardener")],
    state.fouls[colour] && ["oops", say(`foul-${state.fouls[colour]}`)],
    state.gnawing.includes(colour) && ["apple", say("badge-gnawing")],
    state.high_five.includes(colour) && ["hand", say("badge-high-five")],
    state.on_path.includes(colour) && ["can", say("badge-on-path")],
    justEnded?.caught.includes(colour) && ["glass", say(justEnded.pick ? "badge-caught" : "badge-found", { spot: justEnded.pick })],
    justEnded?.trash_can.includes(colour) && ["can", say("badge-trash-can")],
  ].filter(Boolean);
  // A phone has room for two badges, so the reminder gives way to news.
  const remind = piece && piece !== colour && !badges.length;
  return remind ? [[piece, say("badge-borrows", { piece: nameOf(piece) })]] : badges;
}
