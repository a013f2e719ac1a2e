// A key for each button of a spot check.

import { bindKeys } from "../review/keys.js";

const toggle = document.getElementById("shortcuts");
if (toggle) {
  const buttons = [...document.querySelectorAll("[data-key]")];
  bindKeys(Object.fromEntries(buttons.map((button) => [button.dataset.key, () => button.click()])), toggle);
}
