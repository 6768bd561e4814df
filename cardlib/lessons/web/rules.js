// Keeps the rules in a rule tester as a question's answer, and puts them back after a reload.

function render({ model, el }) {
  const { lesson, key, kept, startFrom } = model.get("spec");
  const answers = answersTo(lesson, kept);
  const python = lineToPython(model, "Your rules are safe in this browser.");
  const status = make("span", { role: "status", className: "cl-quiet" });
  const last = noteBox("What your last test said");
  let inTester;

  function keep() {
    const { values, note } = model.get("reply");
    if (!values) return;
    inTester = values[0];
    answers.write(key, { values, note, time: new Date().toISOString() });
  }
  function show() {
    const earlier = startFrom && answersTo(startFrom[0], kept).read(startFrom[1]).values[0];
    const wanted = answers.read(key).values[0] ?? earlier ?? "";
    if (wanted !== inTester) python.tell({ restore: (inTester = wanted) });
    status.textContent = kept && answers.has(key) ? "These rules are saved, and go into your hand-in." : "";
    last.show(model.get("reply").values ? "" : answers.read(key).note.replace(/.*\n?/, ""));
  }

  el.classList.add("cardlib", "cardlib-question", "cl-stack");
  el.dataset.key = key;
  el.append(last.element, status, python.element);
  model.on("change:reply", keep);
  model.on("msg:custom", ({ emptied }) => emptied && ((inTester = ""), show()));
  // A verdict may have come while another part of the lesson was open.
  if (same(model.get("reply").values, answers.read(key).values)) keep();
  const stop = follow(show);
  const box = new AbortController();
  const ping = ({ target }) => el.closest(".cardlib-box")?.contains(target) && python.ask({});
  addEventListener("click", ping, { signal: box.signal });
  return () => (stop(), box.abort());
}

export default { render };
