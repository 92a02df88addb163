// Shows times in the reader's own zone, and counts down to deadlines.
"use strict";
(() => {
  const local = new Intl.DateTimeFormat(undefined, {
    weekday: "short", day: "numeric", month: "short",
    hour: "numeric", minute: "2-digit", timeZoneName: "short",
  });

  function left(seconds) {
    const [days, hours] = [Math.floor(seconds / 86400), Math.floor(seconds / 3600) % 24];
    const minutes = Math.floor(seconds / 60) % 60;
    if (seconds <= 0) return "Time is up";
    if (days) return `${days} d ${hours} h left`;
    if (hours) return `${hours} h ${minutes} min left`;
    return `${minutes}:${String(seconds % 60).padStart(2, "0")} left`;
  }

  function countDown() {
    for (const clock of document.querySelectorAll("[data-deadline]")) {
      const now = Date.now() + (window.dealerSkew ?? 0);
      const seconds = Math.ceil((Date.parse(clock.dataset.deadline) - now) / 1000);
      if (clock.textContent !== left(seconds)) clock.textContent = left(seconds);
      clock.classList.toggle("soon", seconds <= 20);
    }
  }

  function localise() {
    for (const time of document.querySelectorAll("time")) {
      time.textContent = local.format(new Date(time.dateTime));
    }
    for (const input of document.querySelectorAll("[data-zone]")) {
      if (input.type === "hidden" || !input.value) input.value = local.resolvedOptions().timeZone;
    }
    countDown();
  }

  document.addEventListener("dealer:swapped", localise);
  localise();
  setInterval(countDown, 250);
})();
