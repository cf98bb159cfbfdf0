// Asks the server, and says so when it has gone.
/** @import { About, Routes } from "./routes.js" */
import { caution, fill, html, pageData } from "../frame/dom.js";
import { presentAddress } from "./address.js";

export const outage = html(
  "div",
  { class: "outage", role: "alert", hidden: "" },
  "miner does not answer at this address. Start it again: this tab goes on once the new page has opened.",
);

/** The server did not hear the request, as opposed to refusing it. */
export class Unheard extends Error {}

/** Gets "return" when the server answers again. */
export const connection = new EventTarget();

export const about = /** @type {About} */ (pageData());

/** @type {Map<string, string>} What the page calls the fields that the server may speak of. */
export const fieldLabels = new Map([
  ["material", "The men"],
  ["fixes", "The squares of a man"],
  ["pawns_files", "Pawns"],
  ["facing", "Pawns"],
  ["ends", "The idea"],
  ["needs", "The idea"],
  ["take_back", "Take back"],
]);

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route]["takes"]} fields
 * @param {Blob} [file]
 * @returns {Promise<Routes[Route]["gives"]>}
 */
export async function ask(route, fields, file) {
  const [method = "", pattern = ""] = route.split(" ");
  const given = Object.entries(fields).filter(([name]) => name !== "id" || !pattern.includes("ID"));
  const hasBody = method === "POST" && !file;
  const query = hasBody
    ? ""
    : String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  const path =
    pattern.replace("ID", "id" in fields ? String(fields.id) : "") + (query && `?${query}`);
  const sent = hasBody ? JSON.stringify(Object.fromEntries(given)) : file?.slice();
  // Cookies are other programs', and may be more than the server reads.
  /** @type {RequestInit} */
  const request = { method, body: sent, keepalive: method === "DELETE", credentials: "omit" };
  const send = () => fetch(`v1/${path}`, request).catch(() => undefined);
  const { pathname } = location;
  let response = await send();
  if (response?.status === 403) {
    const address = await presentAddress();
    if (address) history.replaceState(null, "", address + location.hash);
    if (location.pathname !== pathname) response = await send();
  }
  const wasOut = !outage.hidden;
  const answer = await response?.json().catch(() => undefined);
  outage.hidden = answer !== undefined && response?.status !== 403;
  if (!outage.hidden) throw new Unheard("miner does not answer");
  if (wasOut) connection.dispatchEvent(new Event("return"));
  if (!response?.ok) throw new Error(answer.error);
  return answer;
}

/**
 * The server names a field in backquotes, or first and before a colon.
 * @param {string} message
 */
function inPagesWords(message) {
  return message.replace(/`([a-z_]+)`|^([a-z_]+)(?=: )/g, (whole, quoted, first) => {
    const label = fieldLabels.get(quoted ?? first);
    return label ? `“${label}”` : (quoted?.replaceAll("_", " ") ?? whole);
  });
}

/** @param {unknown} error */
export function complaint(error) {
  const element = caution(inPagesWords(error instanceof Error ? error.message : String(error)));
  element.classList.add("bad");
  element.setAttribute("role", "alert");
  return element;
}

/** @param {{warnings: string[]}} answer */
export function warningsOf({ warnings }) {
  return warnings.map((warning) => caution(inPagesWords(warning)));
}

/**
 * Does what a user asked for, and shows its failure in `place`.
 * @param {Element} place
 * @param {() => Promise<unknown>} act
 */
export function attempt(place, act) {
  fill(place);
  return act().catch((error) => fill(place, complaint(error)));
}
