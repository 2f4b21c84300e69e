// People outrank the camera. All of this is drawn from the public state: the gardener may hold the phone.

import { command, commandAnyTime } from "../../actions.js";
import { button, byId, element, nameTag, offer, playerName, rebuild, say, setText } from "../../page.js";
import { mountPicking } from "./picking.js";

export function mount() {
  const showPicking = mountPicking();
  byId("send-foul").addEventListener("click", async () => {
    const foul = { do: "foul", player: byId("foul-player").value, foul: byId("foul-kind").value };
    if (await command(foul)) byId("calling").open = false;
  });
  let robotPick = null;
  byId("lifted").addEventListener("click", () => command({ do: "pick", spot: robotPick }));
  return (state) => {
    robotPick = state.robot_pick;
    byId("lifting").hidden = !robotPick || state.blind;
    setText(byId("lifted"), say("robot-lifted", { spot: robotPick }));
    showAppeals(state);
    showPicking(state);
    showCalling(state);
    showAdjustments(state);
    // A round that has only just begun can be undone too.
    return ["chant", "freeze"].includes(state.phase);
  };
}

function showAppeals({ players, can_overrule: fouls, blind }) {
  const fouled = players.filter(({ colour }) => fouls[colour]).map(({ colour, name }) => ({ colour, name }));
  byId("appeals").hidden = !fouled.length;
  rebuild(byId("appeal-list"), [fouled, fouls, blind], () => fouled.map((player) => appeal(player, fouls[player.colour], blind)));
}

function appeal(player, foul, blind) {
  const overrule = (addPath) => () => command({ do: "overrule", player: player.colour, add_path: addPath });
  const choices = element("div", "row", button("pill", overrule(false), say("fix-overrule")));
  // With no camera, nobody knows where the path would lie.
  if (foul === "jumped" && !blind) choices.append(button("pill", overrule(true), say("fix-add-path")));
  return element("li", "stack", element("p", "row", nameTag(player), say(`foul-${foul}`)), choices);
}

function showCalling({ players, fouls, phase }) {
  const raccoons = players.filter(({ colour, piece }) => piece && !fouls[colour]);
  byId("calling").hidden = !raccoons.length || !["freeze", "pick"].includes(phase);
  offer(byId("foul-player"), raccoons.map((player) => [player.colour, playerName(player)]));
}

function showAdjustments({ players }) {
  const list = byId("adjustments");
  rebuild(list, players.map(({ colour, name }) => [colour, name]), () =>
    players.map((player) => element("li", "adjust", nameTag(player), stepper(player, "score"), stepper(player, "tokens"))),
  );
  players.forEach((player, index) => {
    for (const row of list.children[index].querySelectorAll(".stepper")) {
      const count = player[row.dataset.of];
      setText(row.querySelector("b"), String(count));
      row.querySelector("button").disabled = count === 0;
    }
  });
}

function stepper(player, what) {
  const step = (change, sign, key) => {
    const node = button("pill round", () => commandAnyTime({ do: "adjust", player: player.colour, [what]: change }), sign);
    node.ariaLabel = say(`fix-${what}-${key}`, { name: playerName(player) });
    return node;
  };
  const count = element("span", "", element("b"), element("small", "note", say(`fix-${what}`)));
  const row = element("div", "stepper", step(-1, "−", "less"), count, step(1, "+", "more"));
  row.dataset.of = what;
  return row;
}
