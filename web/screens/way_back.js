// What a tab from before a restart gets when it is reloaded. It goes on to the present address.
import { html } from "../frame/dom.js";
import { presentAddress } from "./address.js";

const PAUSE_BETWEEN_LOOKS = 1000;

async function lookForMiner() {
  const address = await presentAddress();
  if (address) location.replace(address + location.hash);
  else setTimeout(lookForMiner, PAUSE_BETWEEN_LOOKS);
}

document
  .querySelector("main")
  ?.append(
    html("h1", {}, "miner has a new address"),
    html("p", {}, "The address changes each time that miner starts. Your work is safe."),
    html("p", {}, "Open the address that miner printed, in this browser. This tab then follows."),
  );
void lookForMiner();
