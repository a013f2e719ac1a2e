// The header's checkbox ticks every row of the page. The table itself is replaced by htmx.

document.addEventListener("change", ({ target }) => {
  if (target.id !== "select-page") return;
  for (const box of target.form.querySelectorAll("tbody input[type=checkbox]")) box.checked = target.checked;
});
