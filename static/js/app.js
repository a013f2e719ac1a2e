// What every page does: the CSRF header, telling of failed requests, menus, confirmations and copying.

// Read afresh each time, because signing in again in another tab changes it.
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";

const trouble = document.getElementById("trouble");
const TROUBLES = {
  0: "The server cannot be reached. Nothing was changed.",
  401: "You are signed out. Sign in again in another tab, then carry on here.",
  403: "You are not allowed to do that. If you should be, reload the page.",
  404: "That no longer exists. Reload the page.",
  413: "That is more than the server accepts in one upload.",
  507: "The server’s disk is full, so nothing was saved.",
};

export function showTrouble(status) {
  trouble.textContent = TROUBLES[status] ?? "The server could not do that. Please try again.";
  trouble.hidden = false;
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-CSRFToken"] = csrfToken();
  delete detail.parameters.csrfmiddlewaretoken;
});
document.addEventListener("htmx:sendError", () => showTrouble(0));
document.addEventListener("htmx:responseError", ({ detail }) => showTrouble(detail.xhr.status));
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) trouble.hidden = true;
});

// A poll that replaced a button between press and release would swallow the click.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.matches("[hx-trigger^=every]:active")) detail.shouldSwap = false;
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit-on-change]")) target.form.requestSubmit();
});

document.addEventListener("click", async ({ target }) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(target)) menu.open = false;
  }
  const button = target.closest("[data-copy]");
  if (button) {
    const field = document.getElementById(button.dataset.copy);
    field.select();
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  }
});

document.addEventListener("keydown", ({ key, target }) => {
  const menu = key === "Escape" && target.closest?.("details.menu[open]");
  if (menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});
