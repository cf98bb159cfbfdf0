// Asks the server, and says so when it has gone.
import { caution, fill, html } from "../frame/dom.js";

export const outage = html(
  "div",
  { class: "outage", role: "alert", hidden: "" },
  "miner does not answer at this address. Start it again, and use the page that it opens.",
);

/** The server did not hear the request, as opposed to refusing it. */
export class Unheard extends Error {}

/**
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} path
 * @param {object} [body] A Blob is sent as it is.
 * @returns {Promise<any>}
 */
export async function ask(method, path, body) {
  const sent = body instanceof Blob ? body.slice() : body && JSON.stringify(body);
  // Cookies are other programs', and may be more than the server reads.
  /** @type {RequestInit} */
  const request = { method, body: sent, keepalive: method === "DELETE", credentials: "omit" };
  const response = await fetch(`v1/${path}`, request).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  outage.hidden = answer !== undefined && response?.status !== 403;
  if (!outage.hidden) throw new Unheard("miner does not answer");
  if (!response?.ok) throw new Error(answer.error);
  return answer;
}

/**
 * @param {string} path
 * @param {Record<string, string>} fields
 */
export function withQuery(path, fields) {
  return `${path}?${new URLSearchParams(fields)}`;
}

/** @param {unknown} error */
export function complaint(error) {
  const element = caution(error instanceof Error ? error.message : String(error));
  element.classList.add("bad");
  element.setAttribute("role", "alert");
  return element;
}

/** @param {{warnings: string[]}} answer */
export function warningsOf({ warnings }) {
  return warnings.map((warning) => caution(warning));
}

/**
 * Does what a user asked for, and shows its failure in `place`.
 * @param {Element} place
 * @param {() => Promise<unknown>} act
 */
export function attempt(place, act) {
  fill(place);
  act().catch((error) => fill(place, complaint(error)));
}
