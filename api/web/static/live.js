// Keeps a page current. It follows a stream of the viewer's own view, or else polls its digest, and
// when that moves it swaps the parts marked data-live. A part with a data-key holds a form, and is
// swapped only when the key changes; even then, what was typed is carried over, or else the page
// shows the part's data-lost.
"use strict";
(() => {
  const QUICK = 1000, SLOW = 5000, RARE = 60000, SHORT_CLOCK = 10 * 60 * 1000;
  // The server's first beat is due after 1 second, and the others every 15.
  const FIRST_BEAT = 6000, NEXT_BEAT = 20000, TRY_AGAIN = 30000, MOST_STREAMS = 3;
  const { pulse, stream, page } = document.body.dataset;
  if (!pulse) return;

  const parts = (root) => [...root.querySelectorAll("[data-live]")];
  const signature = (part) => part.dataset.key ?? part.innerHTML;
  // Taken before the other scripts have touched the page.
  const shown = new Map(parts(document).map((part) => [part.dataset.live, signature(part)]));
  const announced = () => document.querySelector("[data-announce]")?.textContent ?? "";
  let digest = document.body.dataset.digest;
  let timer, failures = 0, busy = false, again = false;
  let connection, reconnection, streaming = false, newerStreams = 0;

  const controls = (root) => [...root.querySelectorAll("input:not([type=hidden]), select, textarea")];
  const isTick = (control) => control.type === "radio" || control.type === "checkbox";
  const nameOf = (control) => `${control.name} ${isTick(control) ? control.value : control.id}`;

  function swap(old, fresh) {
    const typed = new Map(
      controls(old).filter((each) => each.form?.dataset.touched).map((each) => [nameOf(each), each]),
    );
    const focused = old.contains(document.activeElement) ? document.activeElement : null;
    for (const each of old.querySelectorAll("details[id]")) {
      fresh.querySelector(`#${CSS.escape(each.id)}`)?.toggleAttribute("open", each.open);
    }
    old.replaceWith(fresh);
    for (const control of controls(fresh)) {
      const was = typed.get(nameOf(control));
      if (!was) continue;
      if (isTick(control)) control.checked = was.checked;
      else control.value = was.value;
      control.form.dataset.touched = "yes";
    }
    if (typed.size && old.dataset.lost && !fresh.querySelector("[data-touched]")) {
      const note = Object.assign(document.createElement("p"), { className: "note warn unsent", role: "alert" });
      note.textContent = old.dataset.lost;
      fresh.prepend(note);
      // After the other parts have been swapped, which moves it.
      queueMicrotask(() => note.scrollIntoView({ block: "center" }));
    }
    const same = (each) => (each.name ? nameOf(each) === nameOf(focused) : each.isEqualNode(focused));
    // A link may have changed its words, as a tab does when it gains a count.
    const leadsThere = (each) => each.href && each.href === focused.href;
    const alike = focused ? [...fresh.querySelectorAll(focused.tagName)] : [];
    (alike.find(same) ?? alike.find(leadsThere))?.focus({ preventScroll: true });
  }

  async function refresh() {
    const response = await fetch(page, { signal: AbortSignal.timeout(30000) });
    if (!response.ok) throw new Error(response.statusText);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    const before = announced();
    for (const part of parts(fresh)) {
      const name = part.dataset.live;
      const old = parts(document).find((each) => each.dataset.live === name);
      if (!old || shown.get(name) === signature(part)) continue;
      shown.set(name, signature(part));
      // A part within another has come with it, if that was swapped.
      if (old !== part) swap(old, document.adoptNode(part));
    }
    digest = fresh.body.dataset.digest;
    if (announced() !== before) {
      document.getElementById("announcer").textContent = `Now: ${announced()}`;
      document.getElementById("said")?.remove();
    }
    document.dispatchEvent(new Event("dealer:swapped"));
  }

  function pause() {
    const deadline = document.querySelector("[data-deadline]")?.dataset.deadline;
    const stopped = document.querySelector("[data-seconds-left]")?.dataset.secondsLeft;
    const left = stopped ? stopped * 1000 : Date.parse(deadline) - Date.now() - (window.dealerSkew ?? 0);
    const short = left <= SHORT_CLOCK && !document.hidden;
    // A stream that has died takes a beat to notice, which is too long on a short clock.
    if (streaming && !failures) return short ? SLOW : RARE;
    return short ? QUICK : SLOW;
  }

  async function poll() {
    again = busy;
    if (busy) return;
    clearTimeout(timer);
    // A form that is being sent causes an event itself, and is about to lead elsewhere.
    if (document.querySelector("form[aria-busy]")) return (timer = setTimeout(poll, QUICK));
    busy = true;
    try {
      const headers = { "If-None-Match": `"${digest}"` };
      const response = await fetch(pulse, { headers, signal: AbortSignal.timeout(15000) });
      // A phone's clock may be wrong. The header is only good to the second.
      const skew = Date.parse(response.headers.get("Date")) - Date.now();
      window.dealerSkew = Math.abs(skew) > 3000 ? skew : 0;
      if (response.status === 401 || response.status === 403) return location.assign(page);
      if (response.ok) await refresh();
      else if (response.status !== 304) throw new Error(response.statusText);
      failures = 0;
    } catch {
      failures += 1;
    }
    document.getElementById("offline").hidden = failures < (navigator.onLine ? 2 : 1);
    busy = false;
    timer = setTimeout(poll, again ? 0 : pause());
  }

  // Not an EventSource, which hides the beats: only they show that nothing holds the stream back.
  async function listen(own) {
    let silence = setTimeout(() => own.abort(), FIRST_BEAT);
    const response = await fetch(`${stream}?etag=${digest}`, { signal: own.signal });
    if (!response.ok) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let piece; !(piece = await reader.read()).done; ) {
      const lines = (rest + piece.value).split("\n");
      rest = lines.pop();
      if (lines.some((line) => line.startsWith("data:"))) poll();
      if (!lines.includes(":")) continue;
      streaming = true;
      clearTimeout(silence);
      silence = setTimeout(() => own.abort(), NEXT_BEAT);
    }
  }

  // Over HTTP/1.1 all of a browser's tabs share six connections, and a stream keeps one. So a tab
  // lets go when it is hidden, or when others have opened enough streams since its own.
  const tabs = window.BroadcastChannel && new BroadcastChannel("dealer-streams");
  tabs?.addEventListener("message", () => {
    if (++newerStreams >= MOST_STREAMS) connection?.abort();
  });

  async function follow() {
    clearTimeout(reconnection);
    if (!stream || connection || document.hidden) return;
    connection = new AbortController();
    newerStreams = 0;
    tabs?.postMessage("opened");
    await listen(connection).catch(() => {});
    const worked = streaming;
    connection.abort();
    connection = null;
    streaming = false;
    // Polling takes over, and is also how the page learns that its session has ended.
    if (worked) {
      clearTimeout(timer);
      timer = setTimeout(poll, QUICK);
    }
    const wait = worked && newerStreams < MOST_STREAMS ? 2 * QUICK : TRY_AGAIN;
    reconnection = setTimeout(follow, wait * (1 + Math.random()));
  }

  function resume() {
    if (document.hidden || !navigator.onLine) connection?.abort();
    else follow();
    if (!document.hidden) poll();
  }

  document.addEventListener("visibilitychange", resume);
  for (const change of ["online", "offline"]) window.addEventListener(change, resume);
  timer = setTimeout(poll, QUICK);
  follow();
})();
