// Every form works without this script. It sends them in the background, saves typing as it happens,
// and shows the server's answer in place.
import { typedCells, watchCells } from "./cells.js";
import { askUnderClick, useClick } from "./figures.js";
import { morph, unsaved } from "./morph.js";

const PAUSE = 500; // milliseconds without a key, after which typing is saved
const RETRY = 1500;
const find = (id) => document.getElementById(id);
const revision = () => Number(find("project").dataset.revision);
const successors = new Map(); // of each revision that this tab alone has changed
const timers = new Map();
let queue = Promise.resolve();
let waiting = 0;
let unreachable = false;
let typingIn = null; // the field that was saved last, if the user has not left it since
let anchor = null; // what must not move on the screen when the page changes

function showState() {
  const busy = waiting > 0 || timers.size > 0;
  document.body.toggleAttribute("aria-busy", busy);
  const alarm = unreachable ? "Not saved yet: start situcrete again" : !busy && find("refusal") ? "Last change refused" : "";
  find("saving").textContent = alarm || (busy ? "Saving" : "Saved");
  find("saving").classList.toggle("alarm", Boolean(alarm));
}

// One request at a time, in the order in which the user made them.
function inTurn(work) {
  waiting += 1;
  showState();
  queue = queue.then(work).catch(reportError).finally(() => {
    waiting -= 1;
    showState();
  });
}

// While situcrete is stopped, what was typed waits here for it.
async function patiently(address, request) {
  for (;;) {
    try {
      const response = await fetch(address, request);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      unreachable = false;
      return { response, page };
    } catch {
      unreachable = true;
      showState();
      await new Promise((resume) => setTimeout(resume, RETRY));
    }
  }
}

function bodyOf(form, submitter) {
  const body = new FormData(form, submitter);
  if (form === find("edit-table")) for (const [name, value] of Object.entries(typedCells())) body.set(name, value);
  return body;
}

const fieldsOf = (form) => [...unsaved].filter((field) => (field.form ?? find("edit-table")) === form);
const contents = (field) => (field.type === "checkbox" ? field.checked : field.value ?? field.textContent);

function send(form, submitter = null) {
  clearTimeout(timers.get(form));
  timers.delete(form);
  const body = bodyOf(form, submitter);
  const sent = new Map(fieldsOf(form).map((field) => [field, contents(field)]));
  const address = form.getAttribute("action") ?? location.href.replace(/#.*/, "");
  const files = [...body].filter(([, value]) => value.name);
  if (files.reduce((sum, [, file]) => sum + file.size, 0) > Number(find("project").dataset.largest)) {
    return complain(`That is more than the limit of ${find("project").dataset.largest / 1e6} MB. Add fewer files at a time.`);
  }
  if (typingIn && sent.has(typingIn)) body.set("continues", "");
  typingIn = sent.has(document.activeElement) && form.hasAttribute("data-saves") ? document.activeElement : null;
  for (const input of form.querySelectorAll("[type=file]")) input.value = "";
  let seen = revision();
  inTurn(async () => {
    try {
      await Promise.all(files.map(([, file]) => file.slice(0, 1).arrayBuffer()));
    } catch {
      return complain("A file cannot be read. It may be a folder, or have changed since you chose it.");
    }
    while (successors.has(seen)) seen = successors.get(seen);
    body.set("seen", seen);
    const { response, page } = await patiently(address, { method: "POST", body });
    if (response.ok && Number(page.getElementById("project")?.dataset.revision) === seen + 1) successors.set(seen, seen + 1);
    // What was refused stays in its field, to be mended. What lost to another tab gives way to that.
    if (response.status !== 422) {
      for (const [field, text] of sent) if (contents(field) === text) unsaved.delete(field);
      sessionStorage.removeItem(draftName(form));
    }
    const [there, here] = [new URL(response.url), location];
    if (response.ok && (there.pathname !== here.pathname || there.searchParams.get("sheet") !== new URLSearchParams(here.search).get("sheet"))) {
      return leave(response.url);
    }
    if (response.ok) history.replaceState(null, "", response.url);
    show(page);
  });
}

// The promise holds the queue, since this page is going.
function leave(address) {
  if (waiting > 1) return void inTurn(() => leave(address));
  location.assign(address);
  return new Promise(() => {});
}

function show(page) {
  if (!page.getElementById("project")) return complain(page.querySelector(".error")?.textContent ?? "The request was refused.");
  const top = anchor?.getBoundingClientRect().top;
  const focused = document.activeElement;
  const wasCore = focused.closest(".core"); // the next core's box then takes the focus
  morph(document.querySelector(".bar"), page.querySelector(".bar"));
  morph(find("project"), page.getElementById("project"));
  if (anchor?.isConnected && Math.abs(top - innerHeight / 2) < innerHeight) scrollBy(0, anchor.getBoundingClientRect().top - top);
  // The next question's button may stand where the last one's did, so Enter must not land on it.
  if (!focused.isConnected || focused.matches(".answers-offered button")) (find("error") ?? (wasCore && document.querySelector(".core [type=text]")) ?? find("main")).focus({ preventScroll: true });
  find("refusal")?.scrollIntoView({ block: "nearest" });
  arrive();
}

function arrive() {
  // These tell the server to start or to stop a long job once, and not at every later change.
  const address = new URL(location.href);
  for (const name of ["run", "stopped"]) address.searchParams.delete(name);
  history.replaceState(null, "", address);
  find("main").tabIndex = -1;
  const cell = document.querySelector("#cells td.faulty") ?? document.querySelector("#cells tbody td");
  if (cell && !document.querySelector("#cells [tabindex='0']")) cell.tabIndex = 0;
  if (find("progress")) follow(find("progress").dataset.task);
}

async function follow(task) {
  const isAwaited = () => find("progress")?.dataset.task === task;
  while (isAwaited()) {
    const { ended, doing, done, total } = await fetch(task).then((answer) => answer.json(), () => ({ ended: true }));
    if (ended || !isAwaited()) break;
    find("progress").querySelector("label").textContent = total ? `${doing}: ${done} of ${total}` : doing;
    if (total) Object.assign(find("done"), { max: total, value: done });
  }
  inTurn(() => isAwaited() && refresh());
}

const refresh = async () => show((await patiently(location.href)).page);

function complain(text) {
  find("refusal")?.remove();
  const message = Object.assign(document.createElement("p"), { id: "refusal", className: "message error", textContent: text });
  message.setAttribute("role", "alert");
  find("main").prepend(message);
  message.scrollIntoView({ block: "nearest" });
}

function saveSoon(form, pause) {
  clearTimeout(timers.get(form));
  timers.set(form, setTimeout(() => send(form), pause));
  showState();
}

function saveAll(except = null) {
  for (const form of [...timers.keys()]) if (form !== except) send(form);
}

// A form with a button of its own, such as a new break, is not sent half typed. The tab remembers it instead.
const draftName = (form) => `${location.pathname} ${form.getAttribute("id")}`;
const boxesOf = (form) => [...form.querySelectorAll("input[type=text]")];

function restoreDrafts() {
  for (const form of document.forms) {
    JSON.parse(sessionStorage.getItem(draftName(form)))?.forEach((text, at) => {
      const box = boxesOf(form)[at];
      if (box) unsaved.add(Object.assign(box, { value: text }));
    });
  }
}

document.addEventListener("input", ({ target }) => {
  if (!target.form || target.form.matches(".map")) return;
  unsaved.add(target);
  anchor = target.closest("#result") ? target : null;
  if (!target.form.hasAttribute("data-saves")) {
    sessionStorage.setItem(draftName(target.form), JSON.stringify(boxesOf(target.form).map((box) => box.value)));
  } else if (target.matches("input[type=text], textarea")) {
    if (target.validity.valid) saveSoon(target.form, PAUSE);
  } else {
    send(target.form);
  }
});
document.addEventListener("focusout", ({ target }) => {
  if (timers.has(target.form)) send(target.form);
  typingIn = null;
});
document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.getAttribute("action") === "/") return;
  event.preventDefault();
  anchor = form.closest("figure")?.querySelector("img");
  saveAll(form);
  send(form, submitter);
});
document.addEventListener("click", (event) => {
  const { target } = event;
  // A double click is one click. Its second half could land on the next question, unseen.
  const isAnswerOnItsWay = waiting && target.closest(".answers-offered .lone");
  if (target.closest("button") && (event.detail > 1 || isAnswerOnItsWay)) return event.preventDefault();
  if (target.dataset.clicks) {
    anchor = target;
    const asked = askUnderClick(target, event);
    return inTurn(async () => useClick(find(target.dataset.clicks), await asked, send, complain));
  }
  // A link or a download shows the project with all that was typed.
  const link = target.closest("a[href]:not([href^='#'])");
  if (link && !event.ctrlKey && !event.metaKey && !unreachable && (waiting || timers.size)) {
    event.preventDefault();
    saveAll();
    inTurn(() => location.assign(link.href));
  }
});
document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  find("dropped").querySelector("[type=file]").files = event.dataTransfer.files;
  send(find("dropped"));
});
// Another tab, or a followed folder, may have changed the project meanwhile.
document.addEventListener("visibilitychange", () => (document.hidden ? saveAll() : inTurn(refresh)));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("beforeunload", (event) => {
  if (unreachable) return event.preventDefault();
  for (const form of timers.keys()) navigator.sendBeacon(location.href, bodyOf(form));
});
if (find("morning")) setInterval(() => !waiting && inTurn(refresh), 60_000);

document.documentElement.classList.add("has-script");
watchCells((cell, now) => {
  anchor = cell;
  if (now) send(find("edit-table"));
  else saveSoon(find("edit-table"), 2 * PAUSE);
});
restoreDrafts();
arrive();
document.querySelector("#cells td.faulty")?.scrollIntoView({ block: "nearest", inline: "nearest" });
