// The movable cut-off. The line follows at once, and the server supplies the figures.
// Listeners are on the document, because htmx replaces the chart when the gold changes.

const PAUSE_MS = 150;
const byId = (id) => document.getElementById(id);
let pending;

// `cutoff` is empty for the shortlist, whose size is then the `rank`.
function move(cutoff, rank) {
  const slider = byId("cutoff-slider");
  const x = Math.min(100, (100 * rank) / slider.max);
  slider.value = rank;
  byId("cutoff").value = cutoff;
  for (const end of ["x1", "x2"]) byId("cutoff-line").setAttribute(end, `${x}%`);
  byId("beyond-cutoff").setAttribute("x", `${x}%`);
  byId("beyond-cutoff").setAttribute("width", `${100 - x}%`);
  clearTimeout(pending);
  pending = setTimeout(() => byId("cutoff-form").requestSubmit(), PAUSE_MS);
}

document.addEventListener("input", ({ target }) => {
  if (target.id === "cutoff-slider") {
    const rank = Math.max(1, target.valueAsNumber);
    move(rank, rank);
  } else if (target.id === "cutoff") {
    move(target.value, target.value || document.querySelector('[data-cutoff=""]').dataset.rank);
  }
});

document.addEventListener("click", ({ target }) => {
  const preset = target.closest("[data-cutoff]");
  if (preset) move(preset.dataset.cutoff, preset.dataset.rank);
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "headline" || !byId("cutoff-announcer")) return;
  const figures = [...target.querySelectorAll(".figure")];
  const spoken = figures.map((figure) => `${figure.previousElementSibling.textContent} ${figure.textContent}`);
  byId("cutoff-announcer").textContent = spoken.join(", ");
});
