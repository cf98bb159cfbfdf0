// Histograms on a log scale, and the depth along a line.
/** @import { Histogram } from "./types.js" */
import { html, svg } from "../frame/dom.js";
import { explained } from "../frame/terms.js";
import { counted, separated } from "../frame/words.js";

const PLOT = { left: 56, right: 548, top: 12, bottom: 182 };

/** @typedef {{depth: number, style: "candidate" | "known", title: string}} ChartMark */

/**
 * Round numbers from 0 to `most`, at most about `count` of them.
 * @param {number} most
 * @param {number} count
 */
function ticks(most, count) {
  const steps = [1, 2, 5, 10, 20, 50, 100, 200, 500];
  const step = steps.find((size) => most / size <= count) ?? 1000;
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, i) => i * step);
}

/**
 * @param {number} y
 * @param {string} label
 */
function gridLine(y, label) {
  return [
    svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y, y2: y, class: "grid" }),
    svg("text", { x: PLOT.left - 7, y: y + 4, "text-anchor": "end" }, label),
  ];
}

/**
 * @param {number} x
 * @param {string} label
 */
function axisLabel(x, label) {
  return svg("text", { x, y: PLOT.bottom + 17, "text-anchor": "middle" }, label);
}

/**
 * @param {string} caption
 * @param {Element[]} shapes
 * @param {Node[]} legend
 */
function chart(caption, shapes, legend = []) {
  const picture = svg(
    "svg",
    { viewBox: "0 0 560 205", role: "img", "aria-label": caption },
    ...shapes,
  );
  return html(
    "figure",
    { class: "chart" },
    picture,
    html("figcaption", {}, ...explained(caption), ...legend),
  );
}

/**
 * @param {Histogram} histogram
 * @param {string} caption
 * @param {ChartMark[]} marks
 * @param {Partial<Record<ChartMark["style"], string>>} legend
 */
export function histogramChart(histogram, caption, marks = [], legend = {}) {
  const bars = Object.entries(histogram).map(([depth, count]) => ({ depth: Number(depth), count }));
  const deepest = Math.max(10, ...[...bars, ...marks].map(({ depth }) => depth));
  const decades = Math.log10(Math.max(10, ...bars.map(({ count }) => count)));
  const unit = (PLOT.right - PLOT.left) / (deepest + 2);
  const alternate = new Set(bars.map(({ depth }) => depth % 2)).size === 1;
  const width = Math.min(unit * (alternate ? 1.6 : 0.8), 28);
  /** @param {number} depth */
  const x = (depth) => PLOT.left + (depth + 1) * unit;
  // The axis starts below 1, so that a single position has a bar; the top is kept for the marks.
  /** @param {number} count */
  const y = (count) =>
    PLOT.bottom - ((Math.log10(count) + 0.3) / (decades + 0.3)) * (PLOT.bottom - PLOT.top - 16);
  const compact = new Intl.NumberFormat("en-US", { notation: "compact" });
  const shapes = [
    ...ticks(decades, 7).flatMap((power) => gridLine(y(10 ** power), compact.format(10 ** power))),
    ...ticks(deepest, 12).map((depth) => axisLabel(x(depth), String(depth))),
    ...bars.map(({ depth, count }) =>
      svg(
        "rect",
        {
          x: x(depth) - width / 2,
          y: y(count),
          width,
          height: PLOT.bottom - y(count),
          class: "bar",
        },
        svg("title", {}, `${counted(depth, "ply", "plies")}: ${separated(count)}`),
      ),
    ),
    ...marks.map(({ depth, style, title }) => {
      const at = `M${x(depth)} ${y(histogram[depth] ?? 0.5)}`;
      const d =
        style === "known" ? `${at}m0-12l-5-9h10z` : `${at}m-3-6a3 3 0 1 0 6 0a3 3 0 1 0-6 0`;
      return svg("path", { d, class: style }, svg("title", {}, title));
    }),
  ];
  const keys = Object.entries(legend)
    .filter(([style]) => marks.some((mark) => mark.style === style))
    .map(([style, text]) => html("span", { class: `key ${style}` }, text));
  return chart(caption, shapes, keys);
}

/**
 * @typedef {{dtz: number | null, label: string, number: number, faulted: boolean, go: () => void}} LinePoint
 * @param {LinePoint[]} points One for each ply; a gap where the depth is not known.
 * @param {string} caption
 */
export function lineChart(points, caption) {
  const most = Math.max(1, ...points.map(({ dtz }) => dtz ?? 0));
  /** @param {number} ply */
  const x = (ply) => PLOT.left + ((ply + 0.5) * (PLOT.right - PLOT.left)) / points.length;
  /** @param {number} dtz */
  const y = (dtz) => PLOT.bottom - (dtz / most) * (PLOT.bottom - PLOT.top);
  const every = 2 * Math.ceil(points.length / 28);
  const shapes = ticks(most, 6).flatMap((dtz) => gridLine(y(dtz), String(dtz)));
  const path = points.map(({ dtz }, ply) => {
    if (dtz === null) return "";
    return `${typeof points[ply - 1]?.dtz === "number" ? "L" : "M"}${x(ply)} ${y(dtz)}`;
  });
  shapes.push(svg("path", { d: path.join(""), class: "curve" }));
  points.forEach(({ dtz, label, number, faulted, go }, ply) => {
    if (ply % every === 0) shapes.push(axisLabel(x(ply), `${number}.`));
    if (dtz === null) return;
    const attributes = { cx: x(ply), cy: y(dtz), r: 4, class: faulted ? "point fault" : "point" };
    const point = svg("circle", attributes, svg("title", {}, `Before ${label}: DTZ ${dtz}`));
    point.addEventListener("click", go);
    shapes.push(point);
  });
  return chart(caption, shapes);
}
