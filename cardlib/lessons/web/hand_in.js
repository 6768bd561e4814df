// The student's name, and the buttons that hand in, carry on and clear.

const HAND_IN_VERSION = 2;
const MOST_BYTES = 1_000_000;

// A choice is shown by its label, and read back by its value.
function answerSpan(className, value = "", { choices }) {
  const label = choices.find(([each]) => each === value)?.[1] ?? value;
  return make("span", { className, dataset: label === value ? {} : { value } }, label);
}

function section({ key, kind, heading, prompt, fields }, { values, note, first }) {
  const lines = fields.map((field, index) =>
    make("p", {}, field.label, field.unit && ` (${field.unit})`, field.label.endsWith("?") ? " " : ": ", answerSpan("answer", values[index], field)));
  const firstTry = first && make("p", { className: "first" }, "First try: ",
    ...fields.map((field, index) => answerSpan("first-answer", first.values[index], field)),
    " ", make("span", { className: "first-note" }, first.note));
  return make("section", { dataset: { key, kind } }, make("h2", {}, heading),
    make("div", { innerHTML: prompt }), ...lines, make("p", { className: "note" }, note), firstTry ?? "");
}

function handInPage(spec, name, answers) {
  const asked = spec.questions.filter(({ key, retired }) => !retired || answers.has(key));
  const now = new Date();
  const main = make("main", { dataset: { cardlibHandIn: HAND_IN_VERSION, lesson: spec.lesson } },
    make("h1", {}, spec.title),
    make("p", {}, "Name: ", make("b", { id: "name" }, name)),
    make("p", {}, "Handed in: ", make("time", { dateTime: now.toISOString() }, now.toLocaleString())),
    ...asked.flatMap((question) => ["\n", section(question, answers.read(question.key))]));
  return `${spec.head}${make("title", {}, `${name}, ${spec.title}`).outerHTML}\n${main.outerHTML}\n</html>\n`;
}

// A hand-in as { name, time, records }, or a sentence. DOMParser runs no scripts and fetches nothing.
async function readHandIn(file, lesson) {
  if (file.size > MOST_BYTES) return `${file.name} is over 1 MB, so it is not a hand-in.`;
  const text = await file.text();
  const main = new DOMParser().parseFromString(text, "text/html").querySelector("[data-cardlib-hand-in]");
  if (!main) return `${file.name} is not a hand-in: choose the file that Hand in downloaded.`;
  if (main.dataset.cardlibHandIn > HAND_IN_VERSION) return `${file.name} is from a newer cardlib.`;
  if (!/<\/main>/i.test(text)) return `${file.name} is cut short, so nothing was changed.`;
  if (main.dataset.lesson !== String(lesson)) return `${file.name} is from lesson ${main.dataset.lesson}: open that lesson first.`;
  const attempt = (part, answer, note) => ({
    values: [...part.querySelectorAll(answer)].map((each) => each.dataset.value ?? each.textContent),
    note: part.querySelector(note)?.textContent ?? "",
  });
  const records = new Map();
  for (const part of main.querySelectorAll("section[data-key]")) {
    const [last, first] = [attempt(part, ".answer", ".note"), attempt(part, ".first-answer", ".first-note")];
    if (first.values.length) last.first = first;
    if (last.first || last.values.some(Boolean)) records.set(part.dataset.key, last);
  }
  return { name: main.querySelector("#name")?.textContent ?? "", time: main.querySelector("time")?.dateTime ?? "", records };
}

const student = (name) => name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

// What must go before a hand-in's answers come in, and the question to ask about it, if any.
function inTheWay(handIn, lesson) {
  const [name = ""] = answersTo(lesson).read("name").values;
  const isOwn = student(name) === student(handIn.name);
  const stored = everythingStored().filter((each) => !isOwn || each.lesson === lesson);
  const lost = stored
    .filter((each) => each.lesson && answersTo(each.lesson).has(each.key))
    .map((each) => ({ ...each, ...answersTo(each.lesson).read(each.key) }))
    .filter(({ key, values }) => !isOwn || !same(values, handIn.records.get(key)?.values));
  const count = counted(new Set(lost.map((each) => `${each.lesson}:${each.key}`)).size, "answer");
  const newer = lost.some(({ time }) => time > handIn.time) ? " What is here was typed after that file was made." : "";
  const question = isOwn
    ? `That file would replace ${count} on this computer.${newer} Replace?`
    : `This computer holds ${count} by ${name || "someone with no name"}. Carrying on as ${handIn.name} removes all of them, in every lesson. Replace?`;
  return { stored, question: lost.length ? question : "" };
}

function render({ model, el }) {
  const spec = model.get("spec");
  const answers = answersTo(spec.lesson);
  const python = lineToPython(model);
  const name = control({ kind: "line", label: "Your name" });
  name.input.maxLength = 100;
  name.element.oninput = () => answers.write("name", { values: [name.get()] });
  const status = make("div", { role: "status" });
  const say = (text, tone, ...buttons) =>
    status.replaceChildren(make("div", { className: `cl-notice cl-${tone} cl-row` }, make("span", {}, text), ...buttons));

  function confirm(question, yes, act) {
    const keep = button("Keep them", () => (say("Nothing was changed.", "info"), clear.focus()));
    say(question, "warn", button(yes, () => (act(), clear.focus())), keep);
    keep.focus();
  }
  function wipe(stored) {
    python.tell({ wipe: true });
    forget(stored);
  }

  let handedIn; // the answers as they were downloaded
  const allAnswers = () => JSON.stringify([name.get(), spec.questions.map(({ key }) => answers.read(key).values)]);
  const handIn = button("Hand in", () => {
    const who = name.get().trim();
    if (!who) return say("Type your name first.", "bad"), name.input.focus();
    const words = who.normalize().slice(0, 60).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    const file = `${["lesson", spec.lesson, ...words].join("-")}.html`;
    saveFile(file, [handInPage(spec, who, answers)], "text/html");
    const done = spec.questions.filter(({ key }) => answers.has(key));
    say(`Downloaded ${file}, with ${counted(done.length, "answer")}. Give that file to your teacher.`, "good");
    handedIn = allAnswers();
  }, "primary");

  const chooser = make("input", { type: "file", accept: ".html,.htm", hidden: true });
  chooser.onchange = async () => {
    const [file] = chooser.files;
    const found = await readHandIn(file, spec.lesson);
    chooser.value = "";
    if (!found.records) return say(found, "bad");
    const carryOn = () => {
      wipe(inTheWay(found, spec.lesson).stored);
      answers.write("name", { values: [found.name] });
      found.records.forEach((record, key) => answers.write(key, record));
      say(`Your answers are back, from ${file.name}.`, "good");
    };
    const { question } = inTheWay(found, spec.lesson);
    if (question) confirm(question, "Yes, replace them", carryOn);
    else carryOn();
  };
  const clear = button("Clear my answers", () =>
    confirm("This wipes the name and the answers of every lesson on this computer.", "Yes, clear them", () => {
      wipe(everythingStored());
      say("Cleared from this browser.", "info");
    }));

  const first = spec.questions ? handIn : button("Carry on from a hand-in", () => chooser.click());
  const left = make("p", { className: "cl-quiet" });
  el.classList.add("cardlib", "cardlib-name", "cl-stack");
  el.append(name.element, left, make("div", { className: "cl-row" }, first, clear, chooser), status);
  if (browser === memory) say("This browser will not keep your answers: hand in before you leave.", "warn");
  return follow(() => {
    name.set(answers.read("name").values[0]);
    const blank = (spec.questions ?? []).filter(({ key, core }) => core && !answers.has(key));
    left.textContent = `Not answered yet: ${blank.map(({ title }) => title).join(" · ")}`;
    left.hidden = !blank.length;
    if (handedIn && handedIn !== allAnswers()) {
      handedIn = undefined;
      say("Your answers have changed since you handed in. Hand in again to include the change.", "warn");
    }
  });
}

export default { render };
