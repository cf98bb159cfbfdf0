// A line beside the known study that anticipates it, both at the position where they meet.
/** @import { Anticipation, Likeness, Play } from "./types.js" */
import { fold, html, note } from "../frame/dom.js";
import { Player, barePlay, playerCard } from "../board/player.js";
import { attribution } from "../frame/words.js";

/**
 * @param {Play} ours
 * @param {Anticipation} known
 * @param {Record<string, Play>} plays
 */
function sideBySide(ours, known, plays) {
  const theirs = plays[known.id] ?? barePlay(known.known_position);
  return html(
    "div",
    { class: "pair" },
    playerCard(new Player(ours, "study").seek(known.position), "This one"),
    playerCard(
      new Player(theirs, `corpus-${known.id}`).seek(known.known_position),
      attribution(known),
      note(known.source),
    ),
  );
}

/**
 * @param {Play} ours
 * @param {Anticipation[]} anticipations
 * @param {Record<string, Play>} plays
 */
export function anticipationFolds(ours, anticipations, plays) {
  return anticipations.map((known) => fold(known.text, () => [sideBySide(ours, known, plays)]));
}

/**
 * For the other entries of its tourney that an entry resembles.
 * @param {number} number
 * @param {Likeness[]} likenesses Of all the entries.
 * @param {(number: number) => Play | undefined} playOf
 */
export function likenessFolds(number, likenesses, playOf) {
  return likenesses
    .filter(({ entry }) => entry === number)
    .flatMap((other) => {
      const theirs = playOf(other.id);
      const ours = playOf(number) ?? barePlay(other.position);
      return anticipationFolds(ours, [other], theirs ? { [other.id]: theirs } : {});
    });
}
