// The teacher's desk: its tabs, and what is in each but for the marking.

const KEPT = "cardlib-desk"; // in sessionStorage, so that hand-ins outlast a reload but not the tab

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const cells = (...parts) => make("tr", {}, ...parts.map((part) => make("td", {}, part)));
const table = (rows) => make("div", { className: "cl-scroll" }, make("table", {}, ...rows));
const column = (...parts) => make("div", { className: "cl-stack" }, ...parts);

function session(act) {
  try {
    return act(sessionStorage);
  } catch {} // storage is switched off or full, so after a reload the files are chosen again
}

function welcome() {
  const marks = Object.keys(markStore).filter((place) => place.startsWith(MARKS)).length;
  return html(`<h3>Mark a class in three steps</h3><ol>
    <li><b>Choose the hand-ins:</b> the files themselves, or the ZIP from your learning platform.</li>
    <li><b>Look at the class,</b> and then mark one question at a time with the number keys.</li>
    <li><b>Download</b> a gradebook, and a page of feedback for each student.</li></ol>
    <p class="cl-quiet">A ZIP may be up to 50 MB, with 2,000 files and 200 MB unpacked.
    ${marks ? `This browser has kept ${counted(marks, "mark")}: choose the same hand-ins, and they come back.` : ""}</p>`, "cl-panel");
}

function classTab(spec, ask) {
  const bots = button("Play their bots", () => ask({ contest: "bots", title: "The class's bots" }));
  return column(spec.hasBots ? make("div", {}, bots) : "", html(spec.classHtml, "cardlib-class"));
}

function rulesTab(spec, ask) {
  const compare = button("Compare them all on one chart", () => ask({ contest: "rules", title: "The class's rules" }), "primary");
  const cards = spec.rules.map(({ name, html: words, code }) => {
    const open = button("Open on the table", () => ask({ open: code, title: `The rules by ${name}` }));
    return make("section", { className: "cl-panel cl-stack" }, make("h3", {}, name), html(words), code && make("div", {}, open));
  });
  return column(make("div", {}, compare), make("div", { className: "cl-columns cardlib-their-rules" }, ...cards));
}

function studentsTab(spec) {
  const menu = control({ kind: "menu", label: "Read", choices: spec.students.map(({ name }, index) => [index, name]) });
  const page = html(spec.students[0].html, "cl-panel cardlib-hand-in");
  menu.input.onchange = () => (page.innerHTML = spec.students[menu.get()].html);
  return column(menu.element, page);
}

function filesTab({ files: { refused, groups } }, ask) {
  const remove = ({ id, file }) => Object.assign(button("Remove", () => ask({ remove: [id] }), "link"), { ariaLabel: `Remove ${file}` });
  const about = ({ lesson, time, answered }) =>
    `Lesson ${lesson}, ${counted(answered, "answer")}, ${Date.parse(time) ? new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : "no date"}`;
  const choice = ({ files, used, settled }) => {
    const ticks = files.map(({ id, file }) => {
      const checked = used.includes(id);
      return make("input", { type: "checkbox", checked, ariaLabel: `Use ${file}`, disabled: checked && used.length === 1, onchange: () => settle() });
    });
    const settle = (use = (index) => ticks[index].checked) => ask({ use: Object.fromEntries(files.map(({ id }, index) => [id, use(index)])) });
    const only = (each, at) => Object.assign(button("Use only this", () => settle((index) => index === at)), { ariaLabel: `Use only ${each.file}` });
    return make("div", { className: `cl-notice ${settled ? "" : "cl-warn"}` }, make("b", {}, files[0].name),
      table(files.map((each, index) => cells(ticks[index], each.file, about(each), only(each, index), remove(each)))));
  };
  const [several, single] = [true, false].map((wanted) => groups.filter(({ files }) => files.length > 1 === wanted));
  const part = (title, help, rows) => (rows.length ? make("section", {}, make("h3", {}, title), make("p", { className: "cl-quiet" }, help), ...rows) : "");
  const everything = [...refused, ...groups.flatMap(({ files }) => files)].map(({ id }) => id);
  const sure = button(`Yes, remove ${counted(everything.length, "file")}`, () => ask({ remove: everything }));
  sure.hidden = true;
  const clear = button("Clear the desk", () => (sure.hidden = !sure.hidden));
  return column(
    part("Not read", "Nothing else was affected.", refused.length ? [table(refused.map((each) => cells(make("b", {}, each.file), each.problem, remove(each))))] : []),
    part("One name, several hand-ins", "The ticked one is used: the fullest, until you choose. If they are different students, tick each.", several.map(choice)),
    part("Read", "", single.length ? [table(single.map(({ files: [each] }) => cells(make("b", {}, each.name), each.file, about(each), remove(each))))] : []),
    make("div", { className: "cl-row" }, clear, sure, make("small", {}, "For the next class. Marks stay in this browser.")));
}

function render({ model, el }) {
  const python = lineToPython(model, "Your marks are safe in this browser.");
  const saved = JSON.parse(session((store) => store[KEPT]) ?? "{}");
  const [head, tabs, body] = [html("", "cl-stack"), html("", "cl-tabs"), html("")];
  let [open, at] = [saved.open ?? "class", {}];
  const keep = () => session((store) => {
    delete store[KEPT]; // so that a failure to store leaves nothing old
    const { lesson, hidden } = model.get("spec");
    store[KEPT] = JSON.stringify({ files: model.get("kept"), open, lesson, hidden });
  });
  const packing = make("div", { role: "status", className: "cl-notice", hidden: true }, "Making the gradebook and the feedback pages…");
  const download = () => {
    packing.hidden = false;
    python.ask({ marks: allMarks(model.get("spec").sheet) });
  };
  model.on("msg:custom", ({ packed, name }, buffers) => {
    if (!packed) return;
    if (name && !packing.hidden) saveFile(name, buffers); // only the copy that was clicked saves it
    packing.hidden = true;
  });

  function tabsOf(spec) {
    const { refused, groups } = spec.files;
    const toCheck = refused.length + groups.filter(({ settled }) => !settled).length;
    const all = {
      class: spec.lesson && ["The class", "", () => classTab(spec, python.ask)],
      mark: spec.lesson && ["Mark", unmarked(spec.sheet) || "", () => marker(spec.sheet, at, download, showTabs)],
      rules: spec.rules?.length && ["Their rules", "", () => rulesTab(spec, python.ask)],
      students: spec.lesson && ["One student", "", () => studentsTab(spec)],
      files: groups.length + refused.length && !(spec.hidden && spec.lesson) && ["Files", toCheck ? `${toCheck} to check` : "", () => filesTab(spec, python.ask)],
    };
    return Object.entries(all).filter(([, tab]) => tab).map(([name, [title, badge, draw]]) => ({ name, title, badge, draw }));
  }
  function showTabs() {
    const all = tabsOf(model.get("spec"));
    const current = all.find(({ name }) => name === open) ?? all[0];
    tabs.hidden = !current;
    tabs.replaceChildren(...all.map((tab) => {
      const press = Object.assign(button(tab.title, () => choose(tab.name)), { ariaPressed: tab === current });
      if (tab.badge) press.append(" ", make("span", { className: `cl-badge ${tab.name === "files" ? "cl-warn" : ""}` }, `${tab.badge}`));
      return press;
    }));
    return current;
  }
  function choose(name) {
    open = name;
    keep();
    if (model.get("showing")) python.ask({ close: true });
    showBody();
    (body.querySelector(".cardlib-marking") ?? tabs.querySelector('[aria-pressed="true"]')).focus();
  }
  function showBody() {
    const [tab, showing] = [showTabs(), model.get("showing")];
    const above = () => make("div", { className: "cl-row" }, button("← Back", () => python.ask({ close: true })), make("h3", {}, showing));
    body.replaceChildren(showing ? above() : (tab?.draw() ?? welcome()));
    if (showing && el.getBoundingClientRect().top < 0) el.scrollIntoView();
  }
  function show() {
    const spec = model.get("spec");
    const { refused, groups } = spec.files;
    const read = groups.flatMap(({ files }) => files).length;
    const lessons = control({ kind: "menu", label: "Lesson", choices: spec.lessons });
    const hide = control({ kind: "tick", label: "Hide names" });
    lessons.set(spec.lesson), hide.set(spec.hidden);
    lessons.input.onchange = () => python.ask({ lesson: lessons.get() });
    hide.input.onchange = () => python.ask({ hide: hide.get() });
    const doubles = groups.filter(({ settled }) => !settled).length;
    const troubles = [refused.length && `${counted(refused.length, "file")} could not be read.`, doubles && `${counted(doubles, "name")} had more than one hand-in.`].filter(Boolean);
    head.replaceChildren(
      make("div", { className: "cl-row cardlib-desk-head" },
        spec.lessons.length > 1 ? lessons.input : make("h2", {}, spec.lessons[0]?.[1] ?? "No hand-ins yet"),
        make("span", { role: "status", className: "cl-quiet" }, `${counted(read, "hand-in")} read, from ${counted(read + refused.length, "file")}.`),
        spec.simulated ? make("span", { className: "cl-badge cl-warn" }, "Simulated: a program made up these answers") : "",
        spec.lesson ? hide.element : ""),
      troubles.length && !spec.hidden ? make("div", { className: "cl-notice cl-warn cl-row" }, troubles.join(" "), button("See which", () => choose("files"), "link")) : "");
    head.hidden = !read && !refused.length;
    at = {};
    showBody();
  }

  el.classList.add("cardlib", "cl-stack");
  el.append(head, tabs, python.element, body, packing);
  model.on("change:spec", () => (show(), keep()));
  model.on("change:showing", showBody);
  show();
  if (saved.files) python.tell({ restore: saved.files, lesson: saved.lesson, hide: saved.hidden });
}

export default { render };
