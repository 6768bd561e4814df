// Rule cards laid out on a strip of felt, each with its buttons.

function render({ model, el }) {
  el.classList.add("cardlib", "cl-spread");
  const press = (action, key) => () => model.send({ action, key });
  const sentence = make("div", { className: "cl-unseen", role: "status" });
  const felt = make("div");
  el.append(felt, sentence);

  function ruleCard({ key, name, text, warning, note, actions }) {
    const buttons = actions.map((action) =>
      Object.assign(button(action, press(action, key), "link"), { ariaLabel: `${action}: ${name || text}` }));
    return make("div", { className: "cl-rule-card" },
      make("div", { className: "cl-rule-name" }, name || "House rule"),
      make("div", { className: "cl-rule-text" }, text),
      make("small", { hidden: !warning, className: "cl-rule-warning" }, warning),
      make("small", { hidden: !note }, note),
      make("div", { className: "cl-rule-actions" }, ...buttons));
  }

  function draw() {
    const { cards, blanks, editing } = model.get("drawn");
    const blank = ([action, help], place) =>
      make("button", { type: "button", className: "cl-blank-card", ariaLabel: action, onclick: press(action) },
        make("b", {}, place ? action : `+ ${action}`), make("span", { hidden: cards.length > 0 }, help));
    const hadFocus = felt.contains(document.activeElement);
    felt.className = editing ? "cl-editing" : "";
    felt.replaceChildren(...cards.map(ruleCard), make("div", { className: "cl-blanks" }, ...blanks.map(blank)));
    sentence.textContent = editing ? cards[0].text : ""; // read aloud as it changes
    if (hadFocus) felt.querySelector("button")?.focus({ preventScroll: true });
  }
  model.on("change:drawn", draw);
  model.on("msg:custom", () => setTimeout(() => felt.querySelector("button")?.focus()));
  draw();
}

export default { render };
