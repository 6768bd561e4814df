// One question's fields, its button and hints, and the reply to what is in the fields.

const RIGHT = "Right.";
const KEEPS_FIRST_TRY = ["exercise", "code"];

// A stored note under a heading, and nothing if the note is empty.
function noteBox(heading) {
  const words = make("div");
  const element = make("div", { className: "cardlib-recall", hidden: true }, make("div", { className: "cl-eyebrow" }, heading), words);
  const show = (note) => {
    element.hidden = !note;
    words.replaceChildren(...note.split("\n").map((line) => make("p", {}, line)));
  };
  return { element, show };
}

// `asker` is the student whose reply, or game, Python is showing in this box.
function render({ model, el }, asker) {
  const spec = model.get("spec");
  const { key, kind } = spec;
  const answers = answersTo(spec.lesson, spec.kept);
  const python = lineToPython(model, "Your answers are safe in this browser.");
  const controls = spec.fields.map(control);
  const values = () => (controls.length ? controls.map((each) => each.get()) : answers.read(key).values);
  const isCurrent = () => kind === "code" || same(model.get("reply").values, values());

  const fields = make("fieldset", { className: "cl-stack" }, ...controls.map((each) => each.element));
  const status = make("span", { role: "status", className: "cl-quiet" });
  const hints = make("ol", { ariaLive: "polite" });
  const reply = make("div", { role: "status", className: "cardlib-reply" });
  const recalled = noteBox("Your rule, and its test");
  const lastCode = make("pre");
  const lastTry = make("details", {}, make("summary", {}, "Your last try, from this browser"), lastCode);
  const unsaved = make("div", { role: "alert", className: "cl-notice cl-warn" }, NOT_SAVED);
  const notYours = make("div", { className: "cl-notice cl-warn cl-row" },
    "Someone else left this code here, so it is not in your hand-in. Write your own.", button("I wrote it", keepNote));
  const hint = button("Hint", () => answers.write(key, { hints: hints.children.length + 1 }));
  let reading;
  const send = button(spec.button, () => {
    clearTimeout(reading);
    status.textContent = "";
    python.ask({ submit: values() });
  }, "primary");

  fields.oninput = ({ target }) => {
    answers.write(key, { values: values(), note: "", time: new Date().toISOString() });
    status.textContent = kind === "write" && spec.kept && !answers.isAtRisk(key) ? "Saved in this browser." : "";
    clearTimeout(reading);
    if (target.closest(".cl-number") && !/^\d*$/.test(target.value)) {
      reading = setTimeout(() => python.tell({ read: values() }), 600);
    }
  };
  fields.onkeydown = (event) => {
    if (event.key === "Enter" && event.target.tagName === "INPUT" && spec.button) send.click();
  };
  model.on("msg:custom", (message) => {
    if (message.status && same(message.values, values())) status.textContent = message.status;
  });

  // A reply's note goes into the hand-in, and the first one checked is kept for good.
  function keepNote() {
    const { values: checked, note } = model.get("reply");
    if (!note || !isCurrent()) return;
    const { first } = answers.read(key);
    const firstTry = KEEPS_FIRST_TRY.includes(kind) && !first ? { first: { values: checked, note } } : {};
    answers.write(key, { values: checked, note, ...firstTry });
  }

  function isLeftBehind() {
    const { values: checked, note } = model.get("reply");
    return kind === "code" && Boolean(note) && wasLeftBehind(checked[0]) && !same(checked, answers.read(key).values);
  }

  let shownReply;
  function show() {
    if (asker.id !== currentStudent().id) python.tell({ wipe: true });
    asker.id = currentStudent().id;
    [unsaved.hidden, notYours.hidden] = [!answers.isAtRisk(key), !isLeftBehind()];
    const record = answers.read(key);
    controls.forEach((each, index) => each.set(record.values[index]));
    const given = model.get("reply");
    const stale = Boolean(given.values) && !isCurrent();
    if (stale) python.tell({ dismiss: given.values });
    el.classList.toggle("cardlib-outdated", stale);
    const html = (!stale && given.html) || (record.note === RIGHT && !given.values ? `<b>✓ ${RIGHT}</b>` : "");
    if (html !== shownReply) reply.innerHTML = shownReply = html;
    reply.dataset.right = html && record.note && kind !== "guess" ? record.note === RIGHT : "";

    const locked = (fields.disabled = kind === "guess" && Boolean(record.note));
    send.textContent = locked ? "Show the answer" : spec.button;
    send.hidden = !spec.button || (locked && Boolean(given.answered));
    const opened = Math.min(record.hints ?? 0, spec.hints.length);
    if (opened !== hints.children.length) {
      hints.replaceChildren(...spec.hints.slice(0, opened).map((innerHTML) => make("li", { innerHTML })));
    }
    hint.textContent = opened ? "Another hint" : "Hint";
    hint.hidden = opened === spec.hints.length;
    recalled.show(model.get("recall").map((each) => answers.read(each).note).find(Boolean) ?? "");
    lastCode.textContent = record.values[0] ?? "";
    lastTry.hidden = kind !== "code" || Boolean(given.note) || !record.values[0];
    if (!record.values.length) status.textContent = "";
  }

  function replied() {
    if (!isLeftBehind()) keepNote();
    show();
  }

  el.classList.add("cardlib", "cardlib-question", "cl-stack");
  el.dataset.key = key;
  el.append(recalled.element, fields, make("div", { className: "cl-row" }, send, hint, status), unsaved, notYours, python.element, hints, reply, lastTry);
  model.on("change:reply", replied);
  const stop = follow(show);
  replied();
  const pulse = setInterval(() => model.get("working") && python.ask({}), 3 * PATIENCE);
  return () => (stop(), clearInterval(pulse));
}

export default () => {
  const asker = { id: currentStudent().id };
  return { render: (view) => render(view, asker) };
};
