// Compares the server's clock with this device's, which a phone's network keeps right.
"use strict";
(async () => {
  const TOLERANCE = 5;
  const sent = Date.now();
  const response = await fetch("/healthz", { cache: "no-store" }).catch(() => null);
  const server = Date.parse(response?.headers.get("Date"));
  if (!server) return;
  // The server read its clock at some time between the asking and the answer.
  const ahead = Math.round((server - Math.min(Math.max(server, sent), Date.now())) / 1000);
  const line = document.getElementById("device-clock");
  line.hidden = false;
  if (Math.abs(ahead) <= TOLERANCE) {
    line.textContent = "It agrees with the clock of the device that you are using.";
  } else {
    line.className = "note warn";
    line.textContent = `It is ${Math.abs(ahead)} seconds ${ahead > 0 ? "ahead of" : "behind"} the device that you are using. If this device is right, have the server set its time automatically.`;
  }
})();
