// The focus view. The next cards are already in hand, so no key press waits for the server.

import { Hand } from "./hand.js";
import { bindKeys, isComposing } from "./keys.js";
import { newToken, Outbox } from "./outbox.js";
import { onWordsSelected } from "./selection.js";

const byId = (id) => document.getElementById(id);
const { url, owner } = byId("focus").dataset;
const stage = byId("stage");
const editor = byId("editor");
const hand = new Hand(`${owner}:${url}`);
const outbox = new Outbox({ url, owner, extra: () => ({ holding: hand.keys }), onReply, onState });
const pairName = (source, target) => (target ? `${source} → ${target}` : source);

function show() {
  const card = hand.top;
  byId("focus").classList.toggle("idle", !card);
  if (card) byId("finished").hidden = true;
  if (card && stage.firstElementChild === card.element) return;
  editor.hidden = true;
  stage.replaceChildren(...(card ? [card.element] : []));
  if (!card) return;
  byId("announcer").textContent = pairName(card.source, card.describe());
  stage.focus({ preventScroll: true });
  if (stage.getBoundingClientRect().top < 0) scrollTo(0, 0);
}

function report(text, tone = "") {
  byId("last").textContent = text;
  byId("last").dataset.tone = tone;
}

function onReply(reply) {
  const answered = outbox.pending().map((entry) => entry.key);
  hand.update(reply, answered);
  byId("progress").innerHTML = reply.progress;
  byId("finished").innerHTML = reply.finished;
  byId("finished").hidden = Boolean(hand.top) || answered.length > 0;
  if (reply.notices.length) {
    byId("notice").querySelector("p").textContent = reply.notices.join(" ");
    byId("notice").hidden = false;
  }
  show();
}

function onState(state, unsaved) {
  byId("saving").dataset.state = state;
  byId("saving").textContent = { saved: "All saved", saving: "Saving…" }[state] ?? `${unsaved} not saved yet`;
  for (const problem of ["offline", "signed-out"]) byId(problem).hidden = state !== problem;
}

// Queue a decision on the card in view. `proceed` then changes the card or puts it away.
function decide(entry, summary, tone, proceed = () => hand.cards.shift()) {
  const token = newToken();
  try {
    outbox.add({ token, key: hand.top.key, source: hand.top.source, ...entry });
  } catch {
    return report("Not saved: this browser’s storage is full.", "rejected");
  }
  hand.remember(token, summary);
  proceed();
  report(summary, tone);
  show();
  outbox.send();
}

function accept(card, correction = null) {
  const source = correction?.source ?? card.source;
  const choices = card.choices(correction);
  const kept = choices.filter((choice) => choice.outcome !== "passed");
  const usable = kept.filter((choice) => choice.outcome !== "forbidden");
  const targets = (usable.length ? usable : kept).map((choice) => choice.target).join(", ");
  const summary = `${usable.length ? "Accepted" : "Forbidden"}: ${pairName(source, targets)}`;
  decide({ kind: "answer", source, choices }, summary, usable.length ? "accepted" : "rejected");
}

function wrong(card) {
  const { key, target } = card.current.dataset;
  if (!target) return notATerm(card);
  const entry = { kind: "answer", choices: [{ key, target, outcome: "wrong" }] };
  const proceed = card.openRows.length > 1 ? () => card.mark("wrong") : undefined;
  decide(entry, `Wrong translation: ${pairName(card.source, target)}`, "rejected", proceed);
}

function notATerm(card) {
  decide({ kind: "not_a_term" }, `Not a term: ${card.source}`, "rejected");
}

function undo() {
  const step = hand.stepBack();
  if (!step) return report("Nothing to undo.");
  outbox.add({ token: step.token, kind: "undo" });
  report(`Undone. ${step.summary}`);
  show();
  outbox.send();
}

function edit(card, side = "target", words = "") {
  const { source, target } = editor.elements;
  if (editor.hidden) {
    source.value = card.source;
    if (target) target.value = card.current.dataset.target;
    editor.hidden = false;
  }
  const field = editor.elements[side] ?? source;
  if (words) field.value = words;
  field.focus();
}

function closeEditor() {
  editor.hidden = true;
  stage.focus({ preventScroll: true });
}

// Commands that need a card do nothing in the instant before one arrives.
const onCard = (command) => () => hand.top && command(hand.top);

const adjusting = (change) =>
  onCard((card) => {
    change(card);
    editor.hidden = true;
    byId("announcer").textContent = card.describe();
  });

const commands = {
  enter: onCard((card) => accept(card)),
  w: onCard(wrong),
  n: onCard(notATerm),
  s: onCard((card) => decide({ kind: "skip" }, `Skipped: ${card.source}`)),
  e: onCard((card) => edit(card)),
  u: undo,
  p: adjusting((card) => card.mark("preferred")),
  a: adjusting((card) => card.mark("admitted")),
  f: adjusting((card) => card.mark("forbidden")),
  arrowdown: adjusting((card) => card.move(1)),
  arrowup: adjusting((card) => card.move(-1)),
  h: onCard((card) => card.element.querySelector(".history-link")?.click()),
  c: onCard((card) => card.element.querySelector(".concordance-link").click()),
  "?": () => byId("help").showModal(),
};
for (let number = 1; number <= 9; number += 1) {
  commands[number] = adjusting((card) => card.pick(card.rows[number - 1]));
}
bindKeys(commands, byId("shortcuts"));

byId("focus").addEventListener("click", (event) => {
  const button = event.target.closest("[data-command], .translation");
  if (!button) return;
  // After a click with the pointer, Enter should accept the card and not press the button again.
  if (event.detail) stage.focus({ preventScroll: true });
  (commands[button.dataset.command] ?? adjusting((card) => card.pick(button)))();
});

editor.addEventListener("submit", (event) => {
  event.preventDefault();
  const { source, target } = editor.elements;
  accept(hand.top, { source: source.value.trim(), target: target?.value.trim() ?? "" });
});
editor.addEventListener("reset", closeEditor);
editor.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !isComposing(event)) closeEditor();
});
byId("notice").querySelector("button").addEventListener("click", () => (byId("notice").hidden = true));
onWordsSelected((side, words) => hand.top && edit(hand.top, side, words));

outbox.send();
