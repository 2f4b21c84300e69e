// The tally of Garden Heist: the gardener's house, the news and the lanes.

import { showConfetti } from "../../confetti.js";
import { art, byId, listOf, playerName, say, setText } from "../../page.js";
import { showLanes } from "./lanes.js";
import { mountLookout } from "./lookout.js";

export function mount() {
  const showLookout = mountLookout();
  return (state) => {
    show(state);
    showLookout(state);
  };
}

function show(state) {
  byId("house").dataset.colour = state.winners[0] ?? state.gardener;
  const progress = say(state.phase === "over" ? "progress-over" : "progress", state);
  const variants = state.variants.map((variant) => say(`variant-${variant}`));
  const level = state.robot ? [say("robot-progress", { level: say(`robot-level-${state.robot}`) })] : [];
  setText(byId("progress"), [progress, ...level, ...variants].join(" · "));
  setText(byId("crooked"), state.crooked.length ? say("crooked", { spots: listOf(state.crooked) }) : "");
  setText(byId("headline"), headline(state));
  byId("headline").classList.toggle("paused", Boolean(state.paused));
  const opening = state.shift === 1 && state.round === 1 && ["starting", "ready"].includes(state.phase);
  byId("ten-spots").hidden = !opening || !state.ten_spots;
  showLanes(state);
  showConfetti(state.winners, [...state.winners, "token"], coloured);
}

function coloured(shape) {
  const piece = art(shape);
  piece.dataset.colour = shape;
  return piece;
}

function headline({ phase, paused, gardener, winners, players, robot, robot_pick: pick }) {
  if (paused) return say("phase-paused");
  if (robot && phase === "pick" && !pick) return say("fix-signs");
  if (robot && ["ready", "pick"].includes(phase)) return say(`robot-phase-${phase}`);
  if (winners.includes("robot")) return say("robot-phase-won");
  const named = (colour) => playerName(players.find((player) => player.colour === colour) ?? { colour });
  const key = phase === "over" && winners.length > 1 ? "phase-over-together" : `phase-${phase}`;
  return say(key, { gardener: named(gardener), winners: listOf(winners.map(named)) });
}
