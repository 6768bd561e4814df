// Under a lesson's rule tester: says that its rules are an answer, and notices if Python has stopped.

function render({ model, el }) {
  const { lesson, key, kept } = model.get("spec");
  const answers = answersTo(lesson, kept);
  const python = lineToPython(model, "Your rules are safe in this browser.");
  const status = make("span", { role: "status", className: "cl-quiet" });
  el.classList.add("cardlib", "cardlib-question", "cl-stack");
  el.dataset.key = key;
  el.append(status, python.element);
  const stop = follow(() => (status.textContent = answers.has(key) ? "These rules go into your hand-in." : ""));
  const box = new AbortController();
  const ping = ({ target }) => el.closest(".cardlib-box")?.contains(target) && python.ask({});
  addEventListener("click", ping, { signal: box.signal });
  return () => (stop(), box.abort());
}

export default { render };
