// The ideas that a family or the corpus can be searched for.

const FINALES = [
  ...["mate", "stalemate"].flatMap((end) => [
    end,
    ...["model", "ideal", "mirror", "pin"].map((kind) => `${kind}-${end}`),
  ]),
  "self-block",
  "domination",
  "positional-draw",
];

export const THEMES = /** @type {const} */ ([
  "zugzwang",
  "thematic-try",
  "logical-try",
  "under-promotion",
  "stalemate",
  "switchback",
  "sacrifice",
  "foreplan",
  "systematic-movement",
  "self-block",
  "novotny",
  "indian",
]);

/** @param {string} name Of a finale or a theme. */
export function ideaName(name) {
  return name
    .replace(/(?<!self|under)-/, " ")
    .replace(/^(novotny|indian)/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
}

/** @typedef {[string, string]} Choice Such as "ends:mate", and its words. */

/** @type {Choice[]} Those that the moves of a line show. */
export const IDEAS = [
  ["", "any"],
  ...FINALES.map((kind) => /** @type {Choice} */ ([`ends:${kind}`, `ends in ${ideaName(kind)}`])),
  ...THEMES.filter((theme) => !FINALES.includes(theme)).map(
    (theme) => /** @type {Choice} */ ([`themes:${theme}`, ideaName(theme)]),
  ),
];

/** @type {Choice[]} Those that only tables can tell. */
export const NEEDS = [
  ["needs:under-promotion", "needs a minor promotion"],
  ["needs:under-promotion=R", "needs a promotion to a rook"],
  ["needs:under-promotion=B", "needs a promotion to a bishop"],
  ["needs:under-promotion=N", "needs a promotion to a knight"],
];

/**
 * @param {string} idea One of the choices.
 * @returns {{ends?: string[], themes?: string[], needs?: string}}
 */
export function ideaFields(idea) {
  const [field = "", value = ""] = idea.split(":");
  return idea ? { [field]: field === "needs" ? value : [value] } : {};
}

/** @param {string} idea */
export function goalOfIdea(idea) {
  return /^ends:.*(stalemate|draw)$/.test(idea) ? "draw" : "win";
}
