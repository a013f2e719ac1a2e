// Each word is a checkbox, so the page works without this. It adds the arrow keys and shows the span.

import { isComposing } from "../review/keys.js";

const desk = document.getElementById("desk");
const sides = [...desk.querySelectorAll(".side")];
const boxesOf = (side) => [...side.querySelectorAll(".word input")];

// A sentence is one stop for the Tab key, at the word that was last visited.
function makeTabStop(side, stop) {
  for (const box of boxesOf(side)) box.tabIndex = box === stop ? 0 : -1;
}

function showSpan(side) {
  const boxes = boxesOf(side);
  const first = boxes.findIndex((box) => box.checked);
  const last = boxes.findLastIndex((box) => box.checked);
  boxes.forEach((box, place) => box.parentElement.classList.toggle("marked", first <= place && place <= last));
  const span = document.createRange();
  if (first >= 0) {
    span.setStartBefore(boxes[first].parentElement);
    span.setEndAfter(boxes[last].parentElement);
  }
  side.querySelector(".field input").value = span.toString();
}

function neighbour(box, key) {
  const side = box.closest(".side");
  const boxes = boxesOf(side);
  const forward = side.querySelector(".sentence").matches(":dir(rtl)") ? -1 : 1;
  const step = { ArrowRight: forward, ArrowLeft: -forward }[key];
  if (step) return boxes[boxes.indexOf(box) + step];
  const other = sides[sides.indexOf(side) + { ArrowDown: 1, ArrowUp: -1 }[key]];
  return other?.querySelector('.word input[tabindex="0"]');
}

for (const side of sides) {
  makeTabStop(side, boxesOf(side)[0]);
  const sentence = side.querySelector(".sentence");
  sentence.addEventListener("focusin", ({ target }) => makeTabStop(side, target));
  sentence.addEventListener("change", () => showSpan(side));
}

desk.addEventListener("keydown", (event) => {
  if (isComposing(event) || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Enter" && event.shiftKey) {
    event.preventDefault();
    // A key held down must not finish segments that nobody has read.
    if (!event.repeat) desk.requestSubmit(document.getElementById("finish"));
  } else if (event.key.startsWith("Arrow") && event.target.matches(".word input")) {
    event.preventDefault();
    neighbour(event.target, event.key)?.focus();
  }
});

// The server would refuse half a link too, but the marks made so far would be lost.
desk.addEventListener("submit", (event) => {
  const unmarked = sides.filter((side) => !side.querySelector(":checked"));
  if (!unmarked.length || (unmarked.length === sides.length && event.submitter?.id === "finish")) return;
  event.preventDefault();
  document.getElementById("half-a-link").hidden = false;
  unmarked[0].querySelector('.word input[tabindex="0"]').focus();
});
