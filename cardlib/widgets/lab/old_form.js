// The lab's controls, as the browser's own inputs: they have names, and follow the keyboard.

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Each kind gives its input, and how to read and show a value.
const KINDS = {
  tick() {
    const input = make("input", { type: "checkbox" });
    return { input, read: () => input.checked, show: (value) => (input.checked = value) };
  },
  menu({ options }) {
    const input = make("select", {}, ...options.map((each) => make("option", {}, `${each}`)));
    const show = (value) => (input.selectedIndex = options.indexOf(value));
    return { input, read: () => options[input.selectedIndex], show };
  },
  slider({ options }) {
    const input = make("input", { type: "range", min: 0, max: options.length - 1 });
    const readout = make("span", { className: "cardlib-readout", ariaHidden: "true" });
    const show = (value) => {
      input.value = options.indexOf(value);
      readout.textContent = input.ariaValueText = value.toLocaleString("en");
    };
    return { input, readout, read: () => options[input.value], show, on: "input" };
  },
  number() {
    const input = make("input", { type: "text", inputMode: "numeric" });
    return { input, read: () => input.value, show: (value) => (input.value = value) };
  },
};

function codePane({ label, code }, form) {
  const text = make("pre", { tabIndex: 0 }, code);
  const advice = make("span", { role: "status" }, "Paste it into a cell, edit a line, and run it.");
  const copy = make("button", { className: "jupyter-button" }, "Copy");
  const close = make("button", { className: "jupyter-button" }, "Close");
  const pane = make("div", { className: "cardlib-code", hidden: true });
  pane.append(make("div", {}, copy, close, advice), text);
  const opener = make("button", { className: "cardlib-opener", ariaExpanded: "false" }, "code");
  opener.ariaLabel = `code of ${label}`;
  opener.onclick = close.onclick = () => {
    const opening = pane.hidden;
    for (const other of form.querySelectorAll(".cardlib-code")) other.hidden = true;
    for (const other of form.querySelectorAll(".cardlib-opener")) other.ariaExpanded = "false";
    [pane.hidden, opener.ariaExpanded] = [!opening, `${opening}`];
    opener.focus();
  };
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(code);
      advice.textContent = "Copied. Paste it into a cell, edit a line, and run it.";
    } catch {
      getSelection().selectAllChildren(text); // a page served without https has no clipboard
      advice.textContent = "Press Ctrl+C or ⌘C to copy it.";
    }
  };
  return [opener, pane];
}

export default {
  render({ model, el }) {
    el.classList.add("cardlib-settings");
    let controls = {};
    const refresh = () => {
      for (const [name, value] of Object.entries(model.get("values"))) controls[name]?.show(value);
    };
    const build = () => {
      el.replaceChildren();
      controls = {};
      let parent = el;
      for (const field of model.get("fields")) {
        if (field.kind === "section") {
          const title = make("summary", {}, field.label);
          parent = el.appendChild(make("details", { open: !field.folded }, title));
          continue;
        }
        const control = (controls[field.name] = KINDS[field.kind](field));
        control.input.ariaLabel = field.label;
        control.input.addEventListener(control.on ?? "change", () => {
          model.set("values", { ...model.get("values"), [field.name]: control.read() });
          model.save_changes();
        });
        const label = make("label", { title: field.help ?? "" }, make("span", {}, field.label));
        label.append(control.input, control.readout ?? "");
        const row = make("div", { className: `cardlib-${field.kind}` }, label);
        if (field.code) row.append(...codePane(field, el));
        if (field.kind === "tick" && field.help) row.append(make("small", {}, field.help));
        parent.append(row);
      }
      refresh();
    };
    build();
    model.on("change:fields", build);
    model.on("change:values", refresh);
    model.on("msg:custom", () => {
      // The replay opens under the lab, which is off the bottom of a small screen.
      const reveal = () => el.closest(".cardlib-lab")?.lastChild.scrollIntoView({ block: "start" });
      setTimeout(reveal, 600);
    });
  },
};
