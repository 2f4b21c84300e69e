// Doing what a person asked for: asking first if it cannot be undone, and saying why if it fails.

import { getJson, post, Refusal } from "./network.js";
import { byId, say, setText } from "./page.js";
import { screens } from "./state.js";
import { spendTap } from "./taps.js";

const NOTICE_MS = 6000;
const RETRY_MS = 2000;
const ACCEPTED = 204;

let noticeTimer = 0;

export function notify(text) {
  setText(byId("notice"), text);
  byId("notice").hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").hidden = true), NOTICE_MS);
}

/** What `work` gives, or null after telling the person why it failed. */
export async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    notify(error instanceof Refusal ? error.message : say("not-done"));
    return null;
  }
}

/** What a page cannot do without: it is asked for until it comes. */
export async function load(url) {
  for (;;) {
    const loaded = await attempt(() => getJson(url));
    if (loaded) return loaded;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Posts a change, and resolves to whether it was accepted. */
export async function send(url, body, headers) {
  byId("notice").hidden = true;
  return Boolean(await attempt(() => post(url, body, headers)));
}

/** Like `send`, for a change that is meant for the screen on show. One that comes too late is quietly not accepted. */
export async function answer(url, body, headers) {
  byId("notice").hidden = true;
  spendTap();
  const response = await attempt(() => post(url, { ...body, screen: screens.name() }, headers));
  return response?.status === ACCEPTED;
}

export const command = (body) => answer("/api/command", body);

/** For a command that means the same on every screen, and of which every tap counts. */
export const commandAnyTime = (body) => send("/api/command", body);

/** Resolves to whether the person chose `yes`. */
export function confirmed(question, yes) {
  const dialog = byId("confirm");
  setText(byId("confirm-question"), question);
  setText(byId("confirm-yes"), yes);
  spendTap();
  byId("confirm-yes").onclick = () => dialog.close("yes");
  byId("confirm-no").onclick = () => dialog.close();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}
