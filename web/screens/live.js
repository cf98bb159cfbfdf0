// The page of `miner serve`: its screens, and the links between them.
/** @import { Screen } from "./types.js" */
import { html } from "../frame/dom.js";
import { Player } from "../board/player.js";
import { explainTerms } from "../frame/terms.js";
import { themeSwitch } from "../frame/theme.js";
import { announceAddress } from "./address.js";
import { about, attempt, complaint, outage } from "./api.js";
import { unsavedWorkNotice } from "./backup.js";
import { BoardScreen } from "./board_screen.js";
import { desk } from "./desk.js";
import { acceptDrops, settingsFold } from "./forms.js";
import { jobList } from "./job_list.js";
import { libraryShelves } from "./library_shelves.js";
import { MineScreen } from "./mine_screen.js";
import { JudgeScreen } from "./tourney/judge_screen.js";

/**
 * Screens of which one is shown, as a part of the address says.
 * @param {Record<string, Screen>} screens
 * @param {string} above The parts before it, such as "library/".
 */
function tabbed(screens, above = "") {
  const tabs = Object.entries(screens).map(([name, screen]) => {
    const href = `#${above}${name.toLowerCase().replace(" ", "-")}`;
    screen.element.hidden = true;
    return { href, screen, link: html("a", { href }, name) };
  });
  let shown = tabs[0];
  const enter = () => {
    shown = tabs.find(({ href }) => location.hash.startsWith(href)) ?? (above ? shown : tabs[0]);
    for (const { link, screen } of tabs) {
      screen.element.hidden = screen !== shown?.screen;
      link.ariaCurrent = screen.element.hidden ? null : "page";
    }
    if (!above) document.title = `${shown?.link.text} · miner`;
    shown?.screen.enter?.();
  };
  const links = html("nav", {}, ...tabs.map(({ link }) => link));
  return { links, element: html("div", {}, ...tabs.map(({ screen }) => screen.element)), enter };
}

async function start() {
  const [theme, settingsElement, faults] = [themeSwitch(), settingsFold(), html("div")];
  Player.openOnBoard = (pgn) => attempt(faults, () => desk.openFile(new Blob([pgn])));
  await desk.resume().catch((error) => faults.append(complaint(error)));
  outage.append(unsavedWorkNotice());
  const mine = new MineScreen();
  const shelves = tabbed(
    libraryShelves((run) => mine.openRun(run)),
    "library/",
  );
  const library = {
    element: html("div", { class: "live" }, shelves.links, shelves.element),
    enter: shelves.enter,
  };
  const page = tabbed({
    Board: new BoardScreen(),
    Mine: mine,
    Judge: new JudgeScreen(),
    Library: library,
  });
  const top = html(
    "header",
    { class: "top" },
    html("h1", {}, "miner"),
    page.links,
    jobList.element,
    settingsElement,
    theme,
  );
  const footer = html("footer", {}, `miner ${about.version}`);
  document
    .querySelector("main")
    ?.replaceWith(html("main", {}, top, outage, faults, page.element, footer));
  // Or the browser would leave the page for a file that missed its place.
  acceptDrops(document.documentElement, () => {});
  addEventListener("hashchange", () => {
    scrollTo(0, 0);
    page.enter();
  });
  page.enter();
  explainTerms();
  jobList.start();
  // Only now, or an older tab would save the same drafts as this one did.
  announceAddress();
}

void start();
