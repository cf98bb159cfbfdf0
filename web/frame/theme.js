// Light or dark: as the reader last chose, or else as the system has it.
import { button } from "./dom.js";
import { recall, remember } from "./storage.js";

export function themeSwitch() {
  const { dataset } = document.documentElement;
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = String(recall("theme") ?? usual);
  const toggle = () => {
    dataset.theme = dataset.theme === "dark" ? "light" : "dark";
    remember("theme", dataset.theme);
  };
  return button("Light / dark", toggle, { class: "theme" });
}
