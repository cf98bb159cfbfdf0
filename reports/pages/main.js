// Reads the data that the page carries, and draws it.
/** @import { Page } from "./types.js" */
import { checkPage } from "./check.js";
import { searchPage, zugzwangsPage } from "./collections.js";
import { button, html } from "./dom.js";
import { familyPage } from "./family.js";
import { comparisonPage, statisticsPage } from "./statistics.js";

/** @param {Page} page */
function contentOf(page) {
  switch (page.kind) {
    case "family":
      return familyPage(page);
    case "check":
      return checkPage(page);
    case "stats":
      return statisticsPage(page);
    case "compare":
      return comparisonPage(page);
    case "zugzwangs":
      return zugzwangsPage(page);
    case "search":
      return searchPage(page);
  }
}

function themeSwitch() {
  const { dataset } = document.documentElement;
  dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const toggle = () => (dataset.theme = dataset.theme === "dark" ? "light" : "dark");
  return button("Light / dark", toggle, { class: "theme" });
}

function draw() {
  /** @type {Page} */
  const page = JSON.parse(document.getElementById("data")?.textContent ?? "");
  const footer = html("footer", {}, `Made by miner ${page.version}`);
  const main = html("main", {}, themeSwitch(), ...contentOf(page), footer);
  document.querySelector("main")?.replaceWith(main);
}

draw();
