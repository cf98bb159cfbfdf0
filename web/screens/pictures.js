// A diagram as a file that stands alone: SVG, or PNG.
import { diagram } from "../board/board.js";
import { download, html, svg } from "../frame/dom.js";

const PAINT = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-linecap",
  "stroke-linejoin",
  "font-size",
  "text-anchor",
];
const PICTURE_PIXELS = 1263;

/**
 * Few programs that place a picture know style sheets, so each shape carries its own paint.
 * @param {string} fen
 */
function standaloneSvg(fen) {
  const picture = diagram(fen);
  for (let use = picture.querySelector("use"); use; use = picture.querySelector("use")) {
    const transform = `translate(${use.getAttribute("x") ?? 0} ${use.getAttribute("y") ?? 0})`;
    const shape = document.querySelector(use.href.baseVal)?.cloneNode(true);
    use.replaceWith(svg("g", { class: use.className.baseVal, transform }, shape));
  }
  picture.classList.add("on-paper");
  document.body.append(picture);
  const shapes = [...picture.querySelectorAll("*")];
  for (const shape of shapes) {
    const style = getComputedStyle(shape);
    for (const name of PAINT) shape.setAttribute(name, style.getPropertyValue(name));
  }
  picture.remove();
  for (const shape of [picture, ...shapes]) {
    for (const name of ["class", "id"]) shape.removeAttribute(name);
  }
  picture.setAttribute("font-family", "sans-serif");
  for (const side of ["width", "height"]) picture.setAttribute(side, String(PICTURE_PIXELS / 3));
  return new XMLSerializer().serializeToString(picture);
}

/** @param {string} fen */
export function downloadSvg(fen) {
  download("diagram.svg", standaloneSvg(fen), "image/svg+xml");
}

/** @param {string} fen */
export async function downloadPng(fen) {
  const image = html("img", {
    src: `data:image/svg+xml,${encodeURIComponent(standaloneSvg(fen))}`,
  });
  await image.decode();
  const canvas = html("canvas", { width: PICTURE_PIXELS, height: PICTURE_PIXELS });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, PICTURE_PIXELS, PICTURE_PIXELS);
  pen.drawImage(image, 0, 0, PICTURE_PIXELS, PICTURE_PIXELS);
  canvas.toBlob((blob) => blob && download("diagram.png", blob, "image/png"));
}
