// Marking one question across the class, by keyboard.

const unmarked = (sheet) => sheet.flatMap(({ answers }) => answers).filter((answer) => !isMarked(answer)).length;
const html = (innerHTML, className = "") => make("div", { innerHTML, className });
const key = (name) => make("kbd", {}, name);

// The Mark tab. `at` is the question and the answer in view, and `changed` follows each mark.
function marker(sheet, at, download, changed) {
  const save = button("Download marks and feedback", download);
  if (!sheet.length) return make("div", { className: "cl-row" }, save, "There are no written answers to mark.");
  const question = () => sheet[at.question];
  const answer = () => question().answers[at.answer];

  const questions = sheet.map((_, index) => button("", () => open(index)));
  const [asked, strip, levels, guide] = ["cl-quiet", "cardlib-strip", "cardlib-levels", "cl-columns cardlib-guide"].map((name) => html("", name));
  const written = make("div", { ariaLive: "polite", className: "cardlib-written" });
  const earlier = make("datalist", { id: `comments-${Math.random()}` });
  const comment = control({ kind: "line", label: "Comment", wide: true, placeholder: "Press C to write one, and Enter when it is done" });
  comment.input.setAttribute("list", earlier.id);
  const [back, next] = [button("← Back", () => step(-1)), button("Skip →", () => step(1))];
  const card = make("div", { className: "cl-panel cardlib-marking", tabIndex: 0, role: "group", ariaLabel: "The answer to mark" },
    written, make("div", { className: "cl-stack" }, levels, comment.element, earlier, make("div", { className: "cl-row" }, back, next,
      make("small", { className: "cardlib-keys" }, "Keys: ", key("0"), "–", key("3"), " mark, ", key("←"), key("→"), " move"))));
  const status = make("div", { role: "status" });

  function open(index) {
    at.question = index;
    go(Math.max(0, question().answers.findIndex((each) => !isMarked(each))));
  }
  function go(index) {
    at.answer = index;
    show();
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: "nearest" });
  }
  const step = (by) => go(Math.min(Math.max(at.answer + by, 0), question().answers.length - 1));

  // After a mark comes the next answer without one: in this question, or else in another.
  function give(mark) {
    setMark(answer(), { mark });
    changed();
    const waiting = question().answers.flatMap((each, index) => (isMarked(each) ? [] : [index]));
    const other = sheet.findIndex((each) => unmarked([each]));
    if (waiting.length) go(waiting.find((index) => index > at.answer) ?? waiting[0]);
    else if (other >= 0) open(other);
    else go(at.answer);
  }

  let guided;
  function show() {
    const { title, prompt, model, rubric, wrong, answers } = question();
    const { mark, comment: words } = markOf(answer());
    questions.forEach((chip, index) => {
      const { title, answers } = sheet[index];
      const done = answers.filter(isMarked).length;
      chip.textContent = `${title} · ${done === answers.length ? "✓" : `${done} of ${answers.length}`}`;
      chip.ariaPressed = index === at.question;
    });
    if (guided !== question()) {
      guided = question();
      asked.innerHTML = prompt;
      guide.replaceChildren(...[["A model answer", [model]], ["Watch for", wrong]].filter(([, parts]) => parts.some(Boolean))
        .map(([heading, parts]) => make("div", {}, make("div", { className: "cl-eyebrow" }, heading), html(parts.join("")))));
    }
    strip.replaceChildren(...answers.map((each, index) => {
      const given = markOf(each).mark;
      const label = `${each.name}: ${given ?? "not marked"}`;
      return make("button", { type: "button", tabIndex: -1, title: label, ariaLabel: label, dataset: { mark: given ?? "" },
        ariaCurrent: index === at.answer, onclick: () => go(index) }, `${given ?? ""}`);
    }));
    written.replaceChildren(
      make("div", { className: "cl-eyebrow" }, `${title} · ${at.answer + 1} of ${answers.length}`),
      make("h3", {}, answer().name), html(answer().html),
      answer().rules && html(`<b>The rules that they tested</b>${answer().rules}`, "cl-quiet cardlib-tested"));
    levels.replaceChildren(...rubric.map((level, marks) =>
      Object.assign(button(key(`${marks}`), () => give(marks)), { ariaPressed: marks === mark })));
    rubric.forEach((level, marks) => levels.children[marks].append(html(level)));
    comment.set(words);
    const used = new Set(answers.map((each) => markOf(each).comment).filter(Boolean));
    earlier.replaceChildren(...[...used].map((value) => make("option", { value })));
    [back.disabled, next.disabled] = [at.answer === 0, at.answer === answers.length - 1];
    const left = unmarked(sheet);
    const kept = marksAreSaved() ? "Marks are kept in this browser, but the download is the copy that lasts." : "This browser is not keeping your marks: download them before you leave.";
    status.textContent = `${left ? `${left} still to mark.` : "Everything is marked."} ${kept}`;
    status.className = !marksAreSaved() ? "cl-notice cl-warn" : left ? "cl-quiet" : "cl-notice cl-good";
    save.classList.toggle("cl-primary", !left);
  }

  comment.input.oninput = () => setMark(answer(), { comment: comment.get() });
  const element = make("div", { className: "cl-stack" },
    make("div", { className: "cl-row cardlib-to-mark" }, ...questions), asked, strip, card,
    make("div", { className: "cl-row" }, save, status), guide);
  element.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const marks = question().rubric.map((_, marks) => [marks, () => event.repeat || give(marks)]);
    const keys = event.target === comment.input
      ? { Enter: () => card.focus(), Escape: () => card.focus() }
      : { ArrowLeft: () => step(-1), ArrowRight: () => step(1), c: () => comment.input.focus(), ...Object.fromEntries(marks) };
    const act = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (act) event.preventDefault(), act();
  };
  if (!sheet[at.question]?.answers[at.answer]) {
    at.question = Math.max(0, sheet.findIndex((each) => unmarked([each])));
    at.answer = Math.max(0, question().answers.findIndex((each) => !isMarked(each)));
  }
  show();
  return element;
}
