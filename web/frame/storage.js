// What a browser remembers for a page. It may refuse to, which costs only convenience.

/** @typedef {"localStorage" | "sessionStorage"} Shelf For every tab, or for this one. */

/**
 * @param {string} key
 * @param {Shelf} shelf
 * @returns {unknown} Null if there is nothing.
 */
export function recall(key, shelf = "localStorage") {
  try {
    return JSON.parse(window[shelf].getItem(`miner.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null to forget it.
 * @param {Shelf} shelf
 * @returns {boolean} Whether the browser agreed.
 */
export function remember(key, value, shelf = "localStorage") {
  try {
    if (value === null) window[shelf].removeItem(`miner.${key}`);
    else window[shelf].setItem(`miner.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
