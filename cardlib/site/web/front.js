// The app's addresses and its waiting. The sections of front.html need no Python; every other page
// is asked of the App widget, and what an address carries goes to it only as strings in a message.
const $ = (selector) => document.querySelector(`#front ${selector}`);
const root = document.documentElement;
const titles = JSON.parse(document.getElementById("front").dataset.titles);
const sections = [...document.querySelectorAll("#front [data-page]")];
const isTeachers = sections.some((each) => each.dataset.page == "teachers");
const OWN_HEADING = ["lesson", "projector"];
const BUSY_AFTER = 2; // seconds of silence from Python
const DEAD_AFTER = 25;
const DEAD_AFTER_EXCUSE = 120;

let ask = null; // sends a request to Python, once it has started
let ticket = 0; // so that a late reply to an earlier address is ignored
let silence = 0;
let excused = false; // Python is importing a large package
let announceReady;

function here() {
  const [page, query] = location.hash.slice(1).split(/\?(.*)/s);
  return { page, place: Object.fromEntries(new URLSearchParams(query)) };
}

function addressOf(page, place) {
  const query = String(new URLSearchParams(place));
  return `#${page}${query && "?"}${query}`;
}

// `state` is "front", "waiting", "refusal" or "python".
function show(state) {
  const { page } = here();
  const section = sections.find((each) => each.dataset.page == page);
  const title = section?.dataset.title ?? (Object.hasOwn(titles, page) ? titles[page] : "Not found");
  for (const each of sections) each.hidden = each != section;
  for (const id of ["waiting", "refusal"]) $(`#${id}`).hidden = state != id;
  for (const link of $("nav").children) link.ariaCurrent = link.dataset.for.split(" ").includes(page) ? "page" : null;
  $("#heading").textContent = title;
  $("#heading").hidden = state == "front" || (state == "python" && OWN_HEADING.includes(page));
  document.title = `${title} · cardlib`;
  Object.assign(root.dataset, { state, page });
}

function route() {
  const { page, place } = here();
  ticket++;
  delete root.dataset.asked;
  if (page != root.dataset.page) scrollTo(0, 0);
  if (sections.some((each) => each.dataset.page == page)) return show("front");
  if (!Object.hasOwn(titles, page)) return refuse("This link leads to no page here.");
  if (page != root.dataset.page || root.dataset.state != "python") show("waiting");
  if (!ask) return;
  progress(null, "Opening the page");
  ask({ kind: "open", page, place, ticket });
  root.dataset.asked = page;
}

function refuse(sentence) {
  $("#refusal p").textContent = sentence;
  show("refusal");
}

function hear(message) {
  silence = 0;
  excused = false;
  $("#busy").hidden = $("#dead").hidden = true;
  const { page, place } = here();
  if (message.kind == "open") setTimeout(announceReady, 1000); // once that page is drawn
  if (message.kind == "open" && message.ticket == ticket) {
    delete root.dataset.asked;
    if (message.refusal) return refuse(message.refusal);
    history.replaceState(null, "", addressOf(page, message.place));
    show("python");
  } else if (message.kind == "moved" && message.page == page && !root.dataset.asked) {
    // Another part or puzzle is a step for the Back button. Another move in a game is not.
    const isStep = ["number", "part"].some((key) => key in place && message.place[key] != place[key]);
    history[isStep ? "pushState" : "replaceState"](null, "", addressOf(page, message.place));
  }
}

// One question at a time is left with Python, and the ticks until it answers are counted.
function listenForSilence() {
  if (silence++ == 0) ask?.({ kind: "ping" });
  if (silence > (excused || !ask ? DEAD_AFTER_EXCUSE : DEAD_AFTER)) return stopped("This page has stopped answering.");
  $("#busy").hidden = silence <= BUSY_AFTER || root.dataset.state != "python";
  $("#busy b").textContent = excused ? "Getting the tools ready. This happens only once." : "Working…";
}

function stopped(words) {
  $("#busy").hidden = true;
  const kept = store.isSaved() ? "your game and your answers are kept" : "this browser has not saved your work, so copy it first";
  $("#dead span").textContent = `${words} Reload it to carry on: ${kept}.`;
  $("#dead").hidden = false;
}

function progress(fraction, words) {
  if (!ask) silence = 0;
  const bar = $("#waiting progress");
  if (fraction == null) bar.removeAttribute("value");
  else bar.value = Math.max(bar.value, fraction);
  if ($("#waiting [role=status]").textContent != words) $("#waiting [role=status]").textContent = words;
}

window.cardlibFront = {
  isTeachers,
  progress,
  excuse() {
    excused = true;
    if (ask) progress(null, "Getting the tools ready");
  },
  ready: new Promise((resolve) => (announceReady = resolve)),
  fail(error) {
    if (error) console.error(error);
    progress(null, "Python did not start");
    stopped("Part of this page did not arrive, so check your connection.");
  },
  connect(send) {
    ask = send;
    silence = 0;
    route();
    if (!root.dataset.asked) announceReady();
    return hear;
  },
};

// A copied link is always the students', even from the teacher's page, which is one folder down.
async function copy(address) {
  const path = isTeachers ? new URL("..", location.href).pathname : location.pathname;
  const link = location.origin + path + location.search + (address || location.hash);
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    return prompt("Copy this link:", link); // a page with no https may not use the clipboard
  }
  $("#copied").hidden = false;
  setTimeout(() => ($("#copied").hidden = true), 2000);
}

document.addEventListener("click", (event) => {
  const copier = event.target.closest?.("[data-copy]");
  if (copier) copy(copier.dataset.copy);
  // A lesson's links are written for its notebook, which is one folder down.
  const printed = event.target.closest?.('a[href^="../print/"]');
  if (printed) Object.assign(printed, { href: printed.getAttribute("href").slice(3), target: "_blank" });
}, true);
$("#dead button").onclick = () => location.reload();

// Light or dark follows the device until the button is pressed. Widgets read it from the body.
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
function paint() {
  const chosen = store.read("cardlib-theme") ?? store.text("cardlib-theme");
  const dark = chosen ? chosen == "dark" : prefersDark.matches;
  root.dataset.theme = dark ? "dark" : "light";
  $("#theme").ariaPressed = dark;
  if (document.body.dataset.jpThemeLight != String(!dark)) document.body.dataset.jpThemeLight = !dark;
}
$("#theme").onclick = () => {
  store.write("cardlib-theme", root.dataset.theme == "dark" ? "light" : "dark");
  paint();
};
prefersDark.onchange = paint;
new MutationObserver(paint).observe(document.body, { attributeFilter: ["data-jp-theme-light"] });

setInterval(listenForSilence, 1000);
addEventListener("hashchange", route);
if (isTeachers && !location.href.includes("#")) history.replaceState(null, "", "#teachers");
route();
paint();
