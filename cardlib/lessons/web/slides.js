// The projector's buttons, and its keys, which a presenter's clicker also sends.

const KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", r: "reveal" };

function render({ model, el }) {
  const python = lineToPython(model, "");
  const act = (action) => python.ask({ action, slide: model.get("slide").index });
  const back = button("← Back", () => act("back"));
  const next = button("Next →", () => act("next"));
  const reveal = button("", () => act("reveal"), "primary");
  const whole = () => el.closest(".cardlib-slides");
  const fill = button("Full screen", () => (document.fullscreenElement ? document.exitFullscreen() : whole().requestFullscreen()), "link");
  const menu = control({ kind: "menu", label: "Go to", choices: model.get("spec").titles.map((title, index) => [index, title]) });
  menu.input.onchange = () => python.ask({ action: "go", slide: menu.get() });
  const count = make("span", { className: "cl-quiet", role: "status" });

  function show() {
    const { index, holds, revealed } = model.get("slide");
    const { length } = model.get("spec").titles;
    const hadFocus = el.contains(document.activeElement);
    [back.disabled, next.disabled, reveal.hidden] = [index === 0, index === length - 1, !holds];
    reveal.textContent = revealed ? "Hide the answer" : "Reveal";
    count.textContent = `${index + 1} of ${length}`;
    menu.set(index);
    if (revealed) setTimeout(() => whole()?.querySelector(".cardlib-answer").scrollIntoView({ block: "center", behavior: "smooth" }), 200);
    if (hadFocus && document.activeElement.matches(":disabled, [hidden], body")) el.focus();
  }
  // In a notebook, keys elsewhere belong to the notebook.
  function press(event) {
    const { target, key } = event;
    const ours = whole()?.contains(target) || (window.cardlibFront && document.documentElement.dataset.page === "projector" && el.offsetParent);
    // The Go to menu keeps the focus after a choice, and would take Page Down as a jump.
    const taken = target !== menu.input && target.closest?.("input, textarea, select, .cardlib-box, .cardlib-live");
    if (!ours || taken || !KEYS[key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act(KEYS[key]);
  }

  el.classList.add("cardlib", "cl-row", "cardlib-slide-bar");
  el.tabIndex = -1;
  el.append(menu.input, count, fill, back, reveal, next, python.element);
  model.on("change:slide", show);
  show();
  addEventListener("keydown", press);
  return () => removeEventListener("keydown", press);
}

export default { render };
