// The address has a new secret at each start. A page that has it tells the older tabs of its browser.
import { recall, remember } from "../frame/storage.js";

export function announceAddress() {
  remember("address", location.pathname);
}

/** The path of the page, if another tab has announced one at which miner answers. */
export async function presentAddress() {
  const path = String(recall("address"));
  if (!/^\/[0-9a-f]{32}\/$/.test(path) || path === location.pathname) return undefined;
  const answer = await fetch(`${path}v1/about`, { credentials: "omit" }).catch(() => undefined);
  return answer?.ok ? path : undefined;
}
