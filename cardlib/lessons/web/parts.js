// Where a student is in a lesson: the heading and its stops above, or Back and Next below.

function heading(spec, answers, go) {
  const bar = make("progress", { ariaLabel: "Questions answered" });
  const count = make("span", { className: "cl-quiet" });
  const buttons = spec.stops.map((stop) => button("", () => go(stop.id)));
  const pick = (core) => buttons.filter((_, index) => spec.stops[index].core === core);
  const extras = pick(false).length ? [make("span", { className: "cl-quiet" }, `${spec.extra}:`), ...pick(false)] : [];
  const title = make("h2", { tabIndex: -1 });
  const minutes = make("span", { className: "cl-badge" });
  const elements = [
    make("header", {},
      make("div", {}, make("div", { className: "cl-eyebrow" }, `Lesson ${spec.lesson}`), make("h1", {}, spec.title)),
      make("div", { className: "cl-row" }, bar, count)),
    make("nav", { ariaLabel: "Parts of the lesson" }, make("div", { className: "cl-row" }, ...pick(true)), make("div", { className: "cl-row" }, ...extras)),
    make("div", { className: "cl-row cardlib-part-title" }, title, minutes),
  ];
  function show(at) {
    const keys = spec.stops.flatMap((stop) => (stop.core ? stop.keys : []));
    [bar.max, bar.value] = [keys.length || 1, keys.filter(answers.has).length];
    count.textContent = `${bar.value} of ${keys.length} answered`;
    spec.stops.forEach((stop, index) => {
      const done = stop.keys.length > 0 && stop.keys.every(answers.has);
      const badge = done ? "✓" : stop.badge;
      buttons[index].replaceChildren(badge && make("b", {}, badge), make("span", {}, stop.title));
      buttons[index].ariaLabel = stop.title + (done ? ", done" : "");
      buttons[index].ariaCurrent = stop.id === at ? "step" : null;
      buttons[index].classList.toggle("cardlib-done", done);
    });
    const stop = spec.stops.find(({ id }) => id === at);
    [title.textContent, minutes.textContent, minutes.hidden] = [stop.title, `${stop.minutes} min`, !stop.minutes];
  }
  return { elements, show, title };
}

function onward(spec, go) {
  const row = make("div", { className: "cl-row cardlib-onward" });
  let shown;
  function show(at) {
    if (at === shown) return;
    shown = at;
    const index = spec.stops.findIndex(({ id }) => id === at);
    const [before, here, after] = [-1, 0, 1].map((step) => spec.stops[index + step]);
    const handIn = spec.stops.findLast((stop) => stop.core);
    const onTo = (stop, words, look) => button(`${words}: ${stop.title} →`, () => go(stop.id), look);
    row.replaceChildren(
      before ? button("← Back", () => go(before.id)) : make("span"),
      after && !after.core ? onTo(after, spec.extra) : "",
      here === handIn ? "" : onTo(here.core ? after : handIn, "Next", "primary"),
    );
  }
  return { elements: [row], show };
}

function render({ model, el }) {
  const spec = model.get("spec");
  const python = lineToPython(model, "Your answers are safe in this browser.");
  const go = (part) => python.ask({ part });
  const view = spec.above ? heading(spec, answersTo(spec.lesson), go) : onward(spec, go);
  const show = () => view.show(model.get("part"));
  el.classList.add("cardlib", "cardlib-parts", "cl-stack");
  el.append(...view.elements, python.element);
  model.on("change:part", () => {
    show();
    view.title?.focus({ preventScroll: true });
    if (view.title && el.getBoundingClientRect().top < 60) el.scrollIntoView({ block: "start" });
  });
  return follow(show);
}

export default { render };
