// The one set of controls. They are the browser's own inputs, so they have names and take keys.

function make(tag, properties = {}, ...children) {
  const { dataset, ...others } = properties;
  const element = Object.assign(document.createElement(tag), others);
  Object.assign(element.dataset, dataset);
  element.append(...children);
  return element;
}

// `look` is "", "primary" or "link".
const button = (text, onclick, look = "") =>
  make("button", { type: "button", onclick, className: `cl-button ${look && `cl-${look}`}` }, text);

function saveFile(name, parts, type = "") {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Copy what `element` shows, and say how it went. A page served without https has no clipboard.
async function copyFrom(element) {
  try {
    await navigator.clipboard.writeText(element.value ?? element.textContent);
    return "Copied.";
  } catch {
    if (element.select) element.select();
    else getSelection().selectAllChildren(element);
    return "Press Ctrl+C or ⌘C to copy it.";
  }
}

function typedBox(tag, { placeholder = "", longest = 10_000 }, properties) {
  const input = make(tag, { className: "cl-input", maxLength: longest, placeholder, ...properties });
  const set = (value) => input.value === `${value ?? ""}` || (input.value = value ?? "");
  return { input, get: () => input.value, set };
}

function radios({ choices, barred = [] }) {
  const name = `choice-${Math.random()}`;
  const inputs = choices.map(([value]) => make("input", { type: "radio", name, value, disabled: barred.includes(value) }));
  return {
    group: make("div", {}, ...inputs.map((input, place) => make("label", {}, input, choices[place][1]))),
    get: () => choices.find((_, place) => inputs[place].checked)?.[0] ?? "",
    set: (value) => inputs.forEach((input, place) => (input.checked = choices[place][0] === value)),
  };
}

// Each kind gives its input (or group of them), what goes after it, and how to get and set it.
const CONTROL_KINDS = {
  line: (spec) => typedBox("input", spec, { type: "text", autocomplete: "off" }),
  number: (spec) => typedBox("input", spec, { type: "text", autocomplete: "off", inputMode: spec.low < 0 ? "text" : "decimal" }),
  text: (spec) => typedBox("textarea", spec, { rows: spec.rows ?? 3 }),
  choice: radios,
  chips: radios,
  pages: radios, // drawn as tabs
  tick() {
    const input = make("input", { type: "checkbox" });
    return { input, get: () => input.checked, set: (value) => (input.checked = Boolean(value)) };
  },
  menu({ choices }) {
    const input = make("select", { className: "cl-input" }, ...choices.map(([, words]) => make("option", {}, words)));
    const set = (value) => (input.selectedIndex = choices.findIndex(([each]) => each === value));
    return { input, get: () => choices[input.selectedIndex]?.[0], set };
  },
  // Over `choices`, or else from `low` to `high`, when it gives its number as text.
  slider({ choices, low, high }) {
    const [min, max] = choices.length ? [0, choices.length - 1] : [low, high];
    const input = make("input", { type: "range", min, max });
    const readout = make("output", { ariaHidden: "true" });
    const now = () => choices[input.value] ?? [input.value, input.value];
    input.oninput = () => (readout.value = input.ariaValueText = now()[1]);
    const set = (value) => {
      input.value = choices.length ? choices.findIndex(([each]) => each === value) : value || 0;
      input.oninput();
    };
    return { input, after: [readout], get: () => now()[0], set };
  },
  count(spec) {
    const box = typedBox("input", spec, { type: "text", inputMode: "numeric" });
    const stepper = (sign, by, words) => {
      const step = () => {
        box.set(Math.max(0, (parseInt(box.get()) || 0) + by));
        for (const kind of ["input", "change"]) box.input.dispatchEvent(new Event(kind, { bubbles: true }));
      };
      return Object.assign(button(sign, step), { ariaLabel: `${words}: ${spec.label}` });
    };
    const after = [stepper("+1", 1, "One more"), stepper("−1", -1, "One fewer")];
    return { ...box, after, set: (value) => box.set(value ?? 0) };
  },
};

// One labelled control, as { element, input, get(), set(value) }. Its element fires "input" and
// "change". A choice is a value, or a pair of a value and its words.
function control(spec) {
  const { kind, label, help, unit, wide } = spec;
  const choices = (spec.choices ?? []).map((each) => (Array.isArray(each) ? each : [each, `${each}`]));
  const made = CONTROL_KINDS[kind]({ ...spec, choices });
  const className = `cl-control cl-${kind}${wide ? " cl-wide" : ""}`;
  const name = make(made.group ? "legend" : "span", { className: "cl-label" }, label);
  if (made.group) {
    made.element = make("fieldset", { className }, name, made.group);
  } else {
    made.input.ariaLabel = label;
    const entry = () => make("span", { className: "cl-entry" }, made.input, ...(made.after ?? []), unit ?? "");
    const parts = kind === "tick" ? [made.input, name] : [name, entry()];
    made.element = make("div", { className }, make("label", {}, ...parts));
  }
  if (help) made.element.append(make("small", {}, help));
  return made;
}
