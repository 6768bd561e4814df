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

// The hand-in as a `page` to download, and as `text` to paste, which is the page without its styles.
function handInOf(spec, name, answers) {
  const asked = spec.questions.filter(({ key, retired }) => !retired || answers.has(key));
  const now = new Date();
  const main = make("main", { dataset: { cardlibHandIn: HAND_IN_VERSION, lesson: spec.lesson } },
    make("h1", {}, spec.title),
    make("p", {}, "Name: ", make("b", { id: "name" }, name)),
    make("p", {}, "Handed in: ", make("time", { dateTime: now.toISOString() }, now.toLocaleString())),
    ...asked.flatMap((question) => ["\n", section(question, answers.read(question.key))]));
  const text = main.outerHTML;
  return { text, page: `${spec.head}${make("title", {}, `${name}, ${spec.title}`).outerHTML}\n${text}\n</html>\n` };
}

// A hand-in as { name, lesson, time, records }, or a sentence. DOMParser runs no scripts and fetches nothing.
async function readHandIn(file) {
  if (file.size > MOST_BYTES) return `${file.name} is over 1 MB, so it is not a hand-in.`;
  const text = await file.text();
  const main = new DOMParser().parseFromString(text, "text/html").querySelector("[data-cardlib-hand-in]");
  if (!main) return `${file.name} is not a hand-in: choose the file that Hand in downloaded.`;
  if (main.dataset.cardlibHandIn > HAND_IN_VERSION) return `${file.name} is from a newer cardlib.`;
  const { lesson } = main.dataset;
  const name = main.querySelector("#name")?.textContent.trim();
  if (!/<\/main>/i.test(text) || !/^\d{1,3}$/.test(lesson) || !name) return `${file.name} is damaged or cut short, so nothing was changed.`;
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
  return { name, lesson, time: main.querySelector("time")?.dateTime ?? "", records };
}

// Add a hand-in's answers to its student's work, and say whether that happened.
async function carryOnFrom({ name, lesson, time, records }) {
  if (!(await takeName(name, true))) return false;
  const answers = answersTo(lesson);
  const different = [...records.keys()].filter((key) => !same(records.get(key).values, answers.read(key).values));
  const clashes = different.filter(answers.has);
  const newer = clashes.some((key) => answers.read(key).time > time) ? " What is here was typed after that file was made." : "";
  const question = `That file would replace ${counted(clashes.length, "answer")} in lesson ${lesson}.${newer}`;
  const replace = clashes.length > 0 && (await choose(question, { "Keep what is here": false, "Use the file's": true }));
  if (replace === undefined) return false;
  different.filter((key) => replace || !clashes.includes(key)).forEach((key) => answers.write(key, records.get(key)));
  return true;
}

// No page can tell whether a download arrived: a frame or a school's settings may drop it in silence.
function textToCopy(value) {
  const box = make("textarea", { value, readOnly: true, hidden: true, rows: 4, className: "cl-input", ariaLabel: "Your hand-in as text" });
  const said = make("span", { className: "cl-quiet" });
  const copy = button("No file? Copy it as text", async () => {
    box.hidden = false;
    said.textContent = `${await copyFrom(box)} Paste all of it where your teacher asks.`;
  });
  return [make("div", { className: "cl-row" }, copy, said), box];
}

function render({ model, el }) {
  const spec = model.get("spec");
  const answers = answersTo(spec.lesson);
  const status = make("div", { role: "status", className: "cl-stack" });
  const say = (text, tone, ...more) => status.replaceChildren(make("div", { className: `cl-notice cl-${tone}` }, text), ...more);

  const name = control({ kind: "line", label: "Your name", longest: 100 });
  name.input.onchange = async () => {
    if (name.get().trim()) await takeName(name.get().trim());
    name.set(currentStudent().name());
  };
  const keepFirstName = () => currentStudent().name() || name.input.onchange(); // as a reload fires no "change"
  addEventListener("pagehide", keepFirstName);

  let handedIn; // the answers as they were downloaded
  const allAnswers = () => JSON.stringify([currentStudent().name(), spec.questions.map(({ key }) => answers.read(key).values)]);
  const handIn = button("Hand in", () => {
    const who = currentStudent().name().trim();
    if (!who) return say("Type your name first.", "bad"), name.input.focus();
    const words = who.normalize().slice(0, 60).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    const file = `${["lesson", spec.lesson, ...words].join("-")}.html`;
    const { page, text } = handInOf(spec, who, answers);
    saveFile(file, [page], "text/html");
    const done = counted(spec.questions.filter(({ key }) => answers.has(key)).length, "answer");
    say(`Look in your downloads for ${file}, with ${done}. Give it to your teacher, and keep a copy: a browser can forget your work.`, "info", ...textToCopy(text));
    handedIn = allAnswers();
  }, "primary");

  const chooser = make("input", { type: "file", accept: ".html,.htm,.txt", hidden: true });
  chooser.onchange = async () => {
    const [file] = chooser.files;
    const found = await readHandIn(file);
    chooser.value = "";
    if (!found.records) say(found, "bad");
    else if (await carryOnFrom(found)) say(`Your work from lesson ${found.lesson} is back, from ${file.name}.`, "good");
    else say("No answers were changed.", "info");
  };
  const clear = button("Clear my answers", async () => {
    const leaving = currentStudent();
    const whose = leaving.name() ? `the work by ${leaving.name()}` : "your work";
    const question = `This deletes ${whose} from this browser: the answers to every lesson, and any rule cards, games and puzzles.`;
    if (!(await choose(question, { "Keep them": false, "Yes, clear them": true }))) return;
    switchStudent();
    leaving.erase();
    say("Cleared from this browser.", "info");
  });

  const first = spec.questions ? handIn : button("Carry on from a hand-in", () => chooser.click());
  const left = make("p", { className: "cl-quiet" });
  const unsaved = make("div", { role: "alert", className: "cl-notice cl-warn" }, NOT_SAVED);
  const others = make("div", { className: "cl-row" });
  const comingBack = make("details", {}, make("summary", {}, "Not you? Find your work on this computer"), others);
  el.classList.add("cardlib", "cardlib-name", "cl-stack");
  el.append(name.element, left, unsaved, make("div", { className: "cl-row" }, first, clear, chooser), status, comingBack);
  let shown = {};
  const stop = follow(() => {
    const student = currentStudent();
    if (student.id !== shown.id) [handedIn, comingBack.open, status.textContent] = [undefined, false, ""];
    if (student.id !== shown.id || student.name() !== shown.name) name.set(student.name());
    shown = { id: student.id, name: student.name() };
    unsaved.hidden = student.isSaved();
    others.replaceChildren(...otherStudents());
    comingBack.hidden = !others.children.length;
    const blank = (spec.questions ?? []).filter(({ key, core }) => core && !answers.has(key));
    left.textContent = `Not answered yet: ${blank.map(({ title }) => title).join(" · ")}`;
    left.hidden = !blank.length;
    if (handedIn && handedIn !== allAnswers()) {
      handedIn = undefined;
      say("Your answers have changed since you handed in. Hand in again to include the change.", "warn");
    }
  });
  return () => (stop(), removeEventListener("pagehide", keepFirstName));
}

export default { render };
