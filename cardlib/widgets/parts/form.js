// A Form: controls laid out by Python, each change sent as a message so that a later click on a
// button can never overtake it.

function copyBox({ label, help }) {
  const text = make("pre", { tabIndex: 0, role: "group", ariaLabel: label, className: "cl-copied" });
  const said = make("small", { role: "status" }, help ?? "");
  const copy = button(`Copy ${label}`, async () => (said.textContent = await copyFrom(text)));
  const element = make("div", { className: "cl-control cl-wide cl-stack cl-copy" }, text, make("div", { className: "cl-row" }, copy, said));
  const set = (value) => text.textContent === value || ([text.textContent, said.textContent] = [value, help ?? ""]);
  return { element, set };
}

// Cards as they were read, from their spellings: "7", "10♥".
function littleCards({ label }) {
  const element = make("div", { className: "cl-note cl-little-cards", role: "group", ariaLabel: label });
  const card = (text) => make("span", { className: /[♥♦]/.test(text) ? "cl-red" : "" }, text);
  return { element, set: (cards) => element.replaceChildren(...(cards?.length ? [make("small", {}, "Read as"), ...cards.map(card)] : [])) };
}

function render({ model, el }) {
  el.classList.add("cardlib", "cl-form");
  let shown = new Map(); // by name. A control that has not changed is kept, with its text and focus.

  function entered(spec) {
    const made = { ...control(spec), unanswered: 0, unsent: false };
    made.send = () => {
      [made.unsent, made.unanswered] = [false, made.unanswered + 1];
      model.send({ name: spec.name, value: made.get() });
    };
    made.live = spec.live || spec.kind === "slider";
    made.element.addEventListener("input", () => {
      made.unsent = true;
      if (made.live && !made.unanswered) made.send(); // one at a time, or a drag would pile up
    });
    made.element.addEventListener("change", () => made.unsent && made.send());
    return made;
  }

  function build(spec) {
    if (spec.kind === "note") return { element: make("small", { className: "cl-note" }, spec.label) };
    if (spec.kind === "notice") return { element: make("div", { className: `cl-note cl-notice cl-${spec.look}`, role: "status" }, spec.label) };
    if (spec.kind === "cards") return littleCards(spec);
    if (spec.kind === "copy") return copyBox(spec);
    if (spec.kind === "button") return { element: button(spec.label, () => model.send({ name: spec.name }), spec.look) };
    if (spec.kind !== "section") return entered(spec);
    const body = make("div");
    return { body, element: make("details", { open: !spec.folded }, make("summary", {}, spec.label), body) };
  }

  function refresh() {
    const values = model.get("values");
    for (const [name, made] of shown) if (!made.unanswered && !made.unsent) made.set?.(values[name]);
  }

  function layOut() {
    const focused = [...shown].findLast(([, made]) => !made.body && made.element.contains(document.activeElement));
    const [before, children] = [shown, new Map([[el, []]])];
    let [parent, row] = [el, null];
    shown = new Map();
    for (const spec of model.get("layout_of_controls")) {
      const [old, key] = [before.get(spec.name), JSON.stringify(spec)];
      const made = old?.key === key ? old : Object.assign(build(spec), { key });
      shown.set(spec.name, made);
      if (made.body) {
        if (old?.body) made.element.open = old.element.open;
        children.get(el).push(made.element);
        children.set((parent = made.body), []);
      } else if (spec.kind !== "button") children.get(parent).push(made.element);
      else if (row) row.append(made.element);
      else children.get(parent).push((row = make("div", { className: "cl-row" }, made.element)));
      if (spec.kind !== "button") row = null;
    }
    for (const [box, wanted] of children) {
      for (const child of [...box.children]) if (!wanted.includes(child)) child.remove();
      wanted.forEach((child, place) => box.children[place] === child || box.insertBefore(child, box.children[place] ?? null));
    }
    refresh();
    const again = focused && shown.get(focused[0]);
    if (again && !again.element.contains(document.activeElement)) (again.input ?? again.element.querySelector(":checked") ?? again.element).focus();
  }

  model.on("change:layout_of_controls", layOut);
  model.on("change:values", refresh);
  model.on("msg:custom", ({ answered, focus }) => {
    if (focus) setTimeout(() => shown.get(focus)?.input.focus());
    const made = shown.get(answered);
    if (made?.unanswered) made.unanswered -= 1;
    if (made?.live && made.unsent && !made.unanswered) made.send();
    refresh();
  });
  layOut();
}

export default { render };
