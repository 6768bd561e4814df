// A lesson's forms. Answers are kept in the browser, so typing, clearing and handing in
// all go on working when the kernel is gone.

const PREFIX = "cardlib-answers-1:"; // the number is the version of what is stored
const CHANGED = "cardlib-answers-changed";
const HAND_IN_VERSION = 1;
const MOST_BYTES = 1_000_000;
const PAGE_STYLE = `body{font:16px/1.5 system-ui,sans-serif;max-width:46em;margin:2em auto;padding:0 1em}
section{border-top:1px solid #bbb;break-inside:avoid}h2{font-size:.8em;color:#555;margin-bottom:0}
.answer{white-space:pre-wrap;overflow-wrap:anywhere;font-weight:600;color:#005a8c}
.answer:empty::after{content:"no answer";font-weight:400;color:#666}
[data-kind=code] .answer{display:block;font:14px monospace}.note{font-style:italic}`;

let lasting = true;
let store;
try {
  store = localStorage;
  store[`${PREFIX}test`] = "";
  delete store[`${PREFIX}test`];
} catch {
  [store, lasting] = [(globalThis.cardlibAnswers ??= {}), false];
}

const place = (lesson, key) => (key === "name" ? PREFIX + key : `${PREFIX}${lesson}:${key}`);
const read = (lesson, key) => JSON.parse(store[place(lesson, key)] ?? '{"values":[]}');
const write = (lesson, key, changes) => {
  store[place(lesson, key)] = JSON.stringify({ ...read(lesson, key), ...changes });
};
const announce = () => dispatchEvent(new Event(CHANGED));

function make(tag, properties = {}, ...children) {
  const { dataset, ...others } = properties;
  const element = Object.assign(document.createElement(tag), others);
  Object.assign(element.dataset, dataset);
  element.append(...children);
  return element;
}

const button = (text, onclick, className = "") =>
  make("button", { type: "button", onclick, className }, text);

// One field, as its element and a way to get and set its value.
function control({ kind, label, choices, low, high, unit }) {
  if (kind === "choice") {
    const name = `choice-${Math.random()}`;
    const radios = choices.map((value) => make("input", { type: "radio", name, value }));
    const options = radios.map((radio) => make("label", {}, radio, radio.value));
    return {
      element: make("fieldset", {}, make("legend", {}, label), ...options),
      get: () => radios.find((radio) => radio.checked)?.value ?? "",
      set: (value) => radios.forEach((radio) => (radio.checked = radio.value === value)),
    };
  }
  const input = kind === "text" ? make("textarea", { rows: 3 }) : make("input");
  const element = make("div", { className: kind }, make("label", {}, make("span", {}, label), input));
  const shown = make("output");
  const set = (value) => (shown.value = input.value = value ?? (kind === "slider" || kind === "count" ? 0 : ""));
  input.maxLength = 10_000;
  if (kind === "slider") {
    Object.assign(input, { type: "range", min: low, max: high, oninput: () => set(input.value) });
    element.append(shown);
  }
  if (kind === "count") {
    const step = (sign, by) => {
      const stepper = button(sign, () => {
        set(Math.max(0, (parseInt(input.value) || 0) + by));
        input.dispatchEvent(new Event("input", { bubbles: true }));
      });
      stepper.ariaLabel = `${by > 0 ? "One more" : "One fewer"}: ${label}`;
      return stepper;
    };
    element.append(step("+1", 1), step("−1", -1));
  }
  element.append(unit);
  return { element, get: () => input.value, set };
}

function question(model, spec, root, status) {
  const { lesson, key, kind, hints } = spec;
  const controls = spec.fields.map(control);
  const fields = make("fieldset", {}, ...controls.map((each) => each.element));
  const values = () => controls.map((each) => each.get());
  const hintList = make("ol", { ariaLive: "polite" });
  const savedCode = make("pre");
  const saved = make("details", {}, make("summary", {}, "Your last try, from this browser"), savedCode);
  let patience;

  const send = button(spec.button, () => {
    status.textContent = "Asking…";
    clearTimeout(patience);
    patience = setTimeout(() => {
      status.textContent =
        "No reply yet: Python is busy or has stopped. Your answers are safe in this browser. " +
        "If nothing happens, open the lesson again and choose Run All Cells.";
    }, 4000);
    model.send({ values: values() }); // last, as it throws once the kernel is gone
  }, "main");
  const hint = button("Hint", () => {
    hintList.append(make("li", { innerHTML: hints[hintList.children.length] }));
    hint.textContent = "Another hint";
    hint.hidden = hintList.children.length === hints.length;
  });
  [send.hidden, hint.hidden] = [!spec.button, !hints.length];

  fields.oninput = () => {
    write(lesson, key, { values: values(), note: "" });
    if (kind === "write") status.textContent = lasting ? "Saved in this browser." : "";
  };
  fields.onkeydown = (event) => {
    if (event.key === "Enter" && event.target.tagName === "INPUT" && spec.button) send.click();
  };
  root.append(fields, make("div", { className: "row" }, send, hint, status), hintList, saved);

  function show() {
    const record = read(lesson, key);
    controls.forEach((each, index) => each.set(record.values[index]));
    fields.disabled = kind === "guess" && Boolean(record.note);
    send.textContent = fields.disabled ? "Show it again" : spec.button;
    savedCode.textContent = record.values[0] ?? "";
    saved.hidden = kind !== "code" || Boolean(spec.attempt) || !record.values[0];
    if (!record.values.length && kind !== "code") status.textContent = "";
  }
  function hear(message) {
    clearTimeout(patience);
    status.textContent = message.status ?? "";
    if (message.note) write(lesson, key, { values: message.values, note: message.note });
    if (message.note && kind === "guess") show();
  }
  model.on("msg:custom", hear);
  if (spec.attempt) write(lesson, key, spec.attempt);
  return show;
}

function handInPage(spec, name) {
  const sections = spec.questions.map(({ key, kind, heading, prompt, fields }) => {
    const { values, note } = read(spec.lesson, key);
    const answers = fields.map(({ label, unit }, index) =>
      make("p", {}, `${label}: `, make("span", { className: "answer" }, values[index] ?? ""),
        values[index] ? ` ${unit}` : ""));
    return make("section", { dataset: { key, kind } }, make("h2", {}, heading),
      make("div", { innerHTML: prompt }), ...answers, make("p", { className: "note" }, note ?? ""));
  });
  const main = make("main", { dataset: { cardlibHandIn: HAND_IN_VERSION, lesson: spec.lesson } },
    make("h1", {}, spec.title),
    make("p", {}, "Name: ", make("b", { id: "name" }, name)),
    make("p", {}, "Handed in: ", make("time", { dateTime: new Date().toISOString() }, new Date().toLocaleString())),
    ...sections.flatMap((section) => ["\n", section]));
  return `<!doctype html>\n<html lang="en">\n<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${make("title", {}, `${name}, ${spec.title}`).outerHTML}\n<style>${PAGE_STYLE}</style>\n${main.outerHTML}\n</html>\n`;
}

// Put a hand-in's answers back. DOMParser runs no scripts and fetches nothing.
async function carryOn(spec, file) {
  if (file.size > MOST_BYTES) return `${file.name} is over 1 MB, so it is not a hand-in.`;
  const page = new DOMParser().parseFromString(await file.text(), "text/html");
  const main = page.querySelector("[data-cardlib-hand-in]");
  if (!main) return `${file.name} is not a hand-in: choose the file that Hand in downloaded.`;
  if (main.dataset.cardlibHandIn > HAND_IN_VERSION) return `${file.name} is from a newer cardlib.`;
  if (main.dataset.lesson !== String(spec.lesson)) return `${file.name} is from lesson ${main.dataset.lesson}.`;
  write(spec.lesson, "name", { values: [page.getElementById("name")?.textContent ?? ""] });
  for (const section of main.querySelectorAll("section[data-key]")) {
    const values = [...section.querySelectorAll(".answer")].map((each) => each.textContent);
    const note = section.querySelector(".note")?.textContent;
    if (values.some(Boolean)) write(spec.lesson, section.dataset.key, { values, note });
  }
  announce();
  return `Your answers are back, from ${file.name}.`;
}

// The box at the top of a lesson, and the one at the bottom that hands in.
function desk(model, spec, root, status) {
  const name = control({ kind: "line", label: "Your name", unit: "" });
  name.element.oninput = () => {
    write(spec.lesson, "name", { values: [name.get()] });
    announce();
  };
  const handIn = button("Hand in", () => {
    const who = name.get().trim();
    if (!who) return (status.textContent = "Type your name first.");
    const href = URL.createObjectURL(new Blob([handInPage(spec, who)], { type: "text/html" }));
    const download = `lesson-${spec.lesson}-${who.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}.html`;
    make("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const done = spec.questions.filter(({ key }) => read(spec.lesson, key).values.some(Boolean));
    status.textContent = `Downloaded ${download}, with ${done.length} answered. Give it to your teacher.`;
  }, "main");
  const file = make("input", { type: "file", accept: ".html,.htm", hidden: true });
  file.onchange = async () => {
    status.textContent = await carryOn(spec, file.files[0]);
    file.value = "";
  };
  const ask = (asking) => {
    [clear.hidden, sure.hidden, keep.hidden] = [asking, !asking, !asking];
    status.textContent = asking ? "This wipes the name and answers of all six lessons." : "";
  };
  const clear = button("Clear my answers", () => { ask(true); keep.focus(); });
  const keep = button("Keep them", () => { ask(false); clear.focus(); });
  const sure = button("Yes, clear them", () => {
    Object.keys(store).filter((key) => key.startsWith(PREFIX)).forEach((key) => delete store[key]);
    announce();
    ask(false);
    status.textContent = "Cleared from this browser.";
    model.send({ cleared: true });
  });
  ask(false);
  const first = spec.kind === "hand_in" ? handIn : button("Carry on from a hand-in", () => file.click());
  root.append(name.element, make("div", { className: "row" }, first, clear, keep, sure, file, status));
  if (!lasting) status.textContent = "This browser will not keep your answers: hand in before you leave.";
  return () => {
    const [saved = ""] = read(spec.lesson, "name").values;
    if (saved !== name.get()) name.set(saved);
  };
}

function render({ model, el }) {
  const spec = model.get("spec");
  const root = make("div", { className: "cardlib-form", dataset: { key: spec.key } });
  const status = make("span", { role: "status" });
  const show = (spec.questions ? desk : question)(model, spec, root, status);
  const events = [CHANGED, "storage"]; // from this tab, and from others
  events.forEach((event) => addEventListener(event, show));
  show();
  el.append(root);
  return () => events.forEach((event) => removeEventListener(event, show));
}

export default { render };
