// Shows how much of an upload has been sent, and refuses one that is too large before sending it.
import { showTrouble } from "./app.js";

document.addEventListener("htmx:confirm", (event) => {
  const form = event.target.closest("form[data-limit]");
  const files = [...(form?.querySelectorAll("[type=file]") ?? [])].flatMap((input) => [...input.files]);
  if (files.reduce((bytes, file) => bytes + file.size, 0) > Number(form?.dataset.limit)) {
    event.preventDefault();
    showTrouble(413);
  }
});

document.addEventListener("htmx:xhr:progress", ({ target, detail }) => {
  const bar = target.matches("form") && target.querySelector("progress");
  if (bar && detail.total) Object.assign(bar, { hidden: false, value: detail.loaded / detail.total });
});
