// Reads the data that the page carries, and draws it.
/** @import { Page } from "./types.js" */
import { checkPage } from "./check.js";
import { searchPage, zugzwangsPage } from "./collections.js";
import { html, pageData } from "../frame/dom.js";
import { familyPage } from "./family.js";
import { comparisonPage, statisticsPage } from "./statistics.js";
import { explainTerms } from "../frame/terms.js";
import { themeSwitch } from "../frame/theme.js";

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

function draw() {
  const page = /** @type {Page} */ (pageData());
  const footer = html("footer", {}, `Made by miner ${page.version}`);
  const main = html("main", {}, themeSwitch(), ...contentOf(page), footer);
  document.querySelector("main")?.replaceWith(main);
  explainTerms();
}

draw();
