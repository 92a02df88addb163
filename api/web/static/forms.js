// Keeps a form to legal choices as it is filled in. The server checks everything again.
"use strict";
(() => {
  const all = (root, selector) => [...root.querySelectorAll(selector)];

  function answer(form, key) {
    const field = form.querySelector(`[data-field="${CSS.escape(key)}"]`);
    return field && !field.hidden ? (field.querySelector(":checked")?.value ?? "") : "";
  }

  function arrange() {
    for (const field of all(document, "[data-when]")) {
      const holds = ([key, values]) => values.includes(answer(field.closest("form"), key));
      field.hidden = !JSON.parse(field.dataset.when).some(holds);
    }
    for (const group of all(document, "[data-most]")) {
      const full = all(group, ":checked").length >= Number(group.dataset.most);
      for (const box of all(group, "input")) box.disabled = full && !box.checked;
    }
  }

  // Taking a value that a sister field holds takes it from that field.
  function keepApart(control) {
    const name = control.closest("[data-apart]")?.dataset.apart;
    if (!name || !control.value) return;
    for (const other of all(control.form, `[data-apart="${CSS.escape(name)}"] :is(input, select)`)) {
      if (other === control || other.value !== control.value) continue;
      if (other.type === "radio") other.checked = false;
      else other.value = "";
    }
  }

  function centreCurrentStep() {
    for (const current of all(document, "[aria-current]")) {
      const strip = current.closest("ol, .tabs");
      if (strip) strip.scrollLeft = current.offsetLeft - (strip.clientWidth - current.offsetWidth) / 2;
    }
  }

  document.addEventListener("input", ({ target }) => {
    if (target.form) target.form.dataset.touched = "yes";
    // An error is about the old answer. It fades and keeps its room, so that nothing moves under a finger.
    const field = target.closest(".field");
    field?.querySelector(".fault")?.classList.add("answered");
    field?.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  });
  document.addEventListener("change", ({ target }) => {
    keepApart(target);
    arrange();
    if (target.form && "instant" in target.form.dataset) {
      sessionStorage.setItem("focus", target.id);
      target.form.requestSubmit();
    }
  });
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
    if (form.method !== "post" || form.dataset.copies) return;
    // A double tap must not give a gift, or make a ruling, twice.
    if (Date.now() - Number(form.dataset.sent ?? 0) < 3000) return event.preventDefault();
    form.dataset.sent = Date.now();
  });
  document.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: "earlier", ArrowRight: "later" }[event.key];
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (step && !modified && !event.target.closest("form")) document.getElementById(step)?.click();
  });
  document.addEventListener("dealer:swapped", () => {
    arrange();
    centreCurrentStep();
  });

  arrange();
  centreCurrentStep();
  document.getElementById(sessionStorage.getItem("focus") ?? "main")?.focus();
  sessionStorage.removeItem("focus");
  const fault = document.querySelector(".fault");
  fault?.focus({ preventScroll: true });
  fault?.scrollIntoView({ block: "center" });
})();
