// Copy buttons. A private link is made only when it is asked for, and then shown and copied.
"use strict";
(() => {
  async function copy(id) {
    const box = document.getElementById(id);
    const button = document.querySelector(`[data-copy="${id}"]`);
    box.select();
    // The clipboard's own interface is missing over plain http, and may refuse.
    const written = await navigator.clipboard?.writeText(box.value).then(() => true, () => false);
    if (!(written || document.execCommand("copy"))) return;
    button.textContent = document.getElementById("announcer").textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 2500);
  }

  document.addEventListener("click", ({ target }) => {
    if (target.dataset.copy) copy(target.dataset.copy);
  });
  document.addEventListener("submit", async (event) => {
    const form = event.target, id = form.dataset.copies;
    if (!id) return;
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form));
    const response = await fetch(form.action, { method: "POST", body }).catch(() => null);
    if (!response?.ok) return form.submit();
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    document.getElementById(`${id}-place`).replaceWith(fresh.getElementById(`${id}-place`));
    copy(id);
  });
})();
