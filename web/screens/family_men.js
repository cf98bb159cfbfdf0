// The men of a family, and where each may stand.
/** @import { Man, MenForm } from "./men_board.js" */
import { squareName, squareTint } from "../board/board.js";
import { button, fill, html, menu } from "../frame/dom.js";
import { controlRow } from "./forms.js";
import { manIcon, manName } from "./hand.js";
import { MenBoard } from "./men_board.js";

export const FIRST_FAMILY = "4k3/3p4/8/8/8/8/3P4/4K3";

/** @type {[string, string][]} */
const FREEDOMS = [
  ["anywhere", "anywhere"],
  ["file", "on this file"],
  ["rank", "on this rank"],
  ["square", "on this square"],
  ["marks", "on marked squares"],
];

const isPawn = (/** @type {Man} */ { letter }) => letter.toLowerCase() === "p";
const freedomOf = (/** @type {Man} */ man) => man.freedom ?? (isPawn(man) ? "file" : "anywhere");

/**
 * Squares, a file or a rank; none for a man who may stand anywhere.
 * @param {Man} man
 */
function placesOf(man) {
  const { square, marks = [] } = man;
  const places = {
    file: [square.charAt(0)],
    rank: [square.charAt(1)],
    square: [square],
    marks: [square, ...marks],
  };
  return [...new Set(new Map(Object.entries(places)).get(freedomOf(man)))];
}

/** @param {Man[]} men */
function inOrder(men) {
  const place = (/** @type {Man} */ { letter }) => "KQRBNPkqrbnp".indexOf(letter);
  return [...men].sort((a, b) => place(a) - place(b) || a.square.localeCompare(b.square));
}

/**
 * The files on which pawns are drawn face to face, and stay.
 * @param {Man[]} men
 */
export function facingFiles(men) {
  const staying = men.filter((man) => isPawn(man) && ["file", "square"].includes(freedomOf(man)));
  const faces = (/** @type {Man} */ { letter, square }) =>
    letter === "P" &&
    staying.some((one) => one.letter === "p" && one.square[0] === square[0] && one.square > square);
  return [...new Set(inOrder(staying.filter(faces)).map(({ square }) => square[0]))].join("");
}

/**
 * @param {Man[]} men
 * @param {string} order Of the pawns: "" for as they are drawn, "any", "same" or "different".
 */
export function familyFields(men, order) {
  const sorted = inOrder(men);
  const sides = [
    sorted.filter(({ letter }) => letter < "a"),
    sorted.filter(({ letter }) => letter >= "a"),
  ];
  const [white, black] = sides.map((side) =>
    side
      .filter(isPawn)
      .map(({ square }) => square[0])
      .join(""),
  );
  const facing = order === "" ? facingFiles(men) : "";
  const areAllFacing = facing !== "" && facing === white && facing === black;
  const pawns = areAllFacing ? "same" : order.replace("any", "");
  // Whole files are said in one word, which also lets a mirror image count once.
  const keepFiles =
    men.some(isPawn) &&
    men.filter(isPawn).every((man) => ["file", "square"].includes(freedomOf(man)));
  const byFiles = keepFiles && (pawns === "" || (pawns === "same" && white === black));
  const fixes = sorted
    .filter(
      (man) => placesOf(man).length > 0 && !(byFiles && isPawn(man) && freedomOf(man) === "file"),
    )
    .map(
      (man) =>
        `${man.letter < "a" ? "w" : "b"}${man.letter.toUpperCase()}=${placesOf(man).join(",")}`,
    );
  return {
    material: sides
      .map((side) => side.map(({ letter }) => letter.toUpperCase()).join(""))
      .join("v"),
    pawns_files: byFiles ? (pawns ? white : `${white}:${black}`) : pawns,
    facing: areAllFacing ? "" : facing,
    fixes,
  };
}

export class FamilyMen {
  list = html("div", { class: "men" });
  /** The square of the man whose squares are shown. */
  chosen = "";
  isMarking = false;

  /** @param {MenForm} form */
  constructor(form) {
    this.board = new MenBoard(form, FIRST_FAMILY);
    this.board.underlay = () => {
      const man = this.board.men.find(({ square }) => square === this.chosen);
      const places = man ? placesOf(man) : [];
      const squares = Array.from({ length: 64 }, (_, index) => squareName(index));
      const allowed = squares.filter((square) => places.some((place) => square.includes(place)));
      return allowed.map((square) => squareTint(square, "place sound"));
    };
    this.board.onTouch = (square) => {
      const man = this.isMarking && this.board.men.find((one) => one.square === this.chosen);
      // A man can still be lifted, and that ends the marking.
      if (!man || this.board.men.some((one) => one.square === square)) {
        if (man) this.stopMarking();
        return false;
      }
      const { marks = [] } = man;
      this.change(man, {
        marks: marks.includes(square) ? marks.filter((one) => one !== square) : [...marks, square],
      });
      return true;
    };
  }

  stopMarking() {
    this.isMarking = false;
    this.drawList();
  }

  /**
   * @param {Man} man
   * @param {Partial<Man>} changes
   */
  change(man, changes) {
    this.chosen = man.square;
    this.board.setMen(this.board.men.map((one) => (one === man ? { ...man, ...changes } : one)));
  }

  /** @param {Man} man */
  row(man) {
    const { select, element } = menu(`${manName(man.letter)} ${man.square}`, FREEDOMS);
    select.value = freedomOf(man);
    select.addEventListener("change", () => {
      this.isMarking = select.value === "marks";
      this.change(man, { freedom: select.value });
    });
    select.addEventListener("focus", () => {
      this.isMarking &&= this.chosen === man.square;
      this.chosen = man.square;
      this.board.draw();
    });
    const isMarked = this.isMarking && this.chosen === man.square;
    const mark = () => {
      this.isMarking = !isMarked;
      this.change(man, {});
    };
    const words = isMarked ? "Tap the squares, then here" : "Mark squares";
    return controlRow(
      manIcon(man.letter),
      element,
      select.value === "marks" && button(words, mark, { "aria-pressed": String(isMarked) }),
    );
  }

  drawList() {
    const focused = [...this.list.querySelectorAll("select")].findIndex((one) =>
      one.matches(":focus"),
    );
    fill(this.list, ...inOrder(this.board.men).map((man) => this.row(man)));
    this.list.querySelectorAll("select")[focused]?.focus();
  }
}
