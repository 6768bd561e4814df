// The teacher's desk: its tabs, and what is in each but for the marking.

const KEPT = "cardlib-desk"; // in the tab's store, so that hand-ins outlast a reload but not the tab

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const cells = (...parts) => make("tr", {}, ...parts.map((part) => make("td", {}, part)));
const table = (rows) => make("div", { className: "cl-scroll" }, make("table", {}, ...rows));
const column = (...parts) => make("div", { className: "cl-stack" }, ...parts);

function welcome() {
  const marks = Object.keys(allMarks()).length;
  return html(`<h3>Mark a class in three steps</h3><ol>
    <li><b>Choose the hand-ins, or drop them here:</b> the files themselves, or the ZIP from your learning platform.</li>
    <li><b>Look at the class,</b> and then mark one question at a time with the number keys.</li>
    <li><b>Download</b> a gradebook, and a page of feedback for each student.</li></ol>
    <p class="cl-quiet">A ZIP may be up to 50 MB, with 2,000 files and 200 MB unpacked.
    ${marks ? `This browser has kept ${counted(marks, "mark")}: choose the same hand-ins, and they come back.` : ""}
    To carry on from marks that you downloaded, add that ZIP too.</p>`, "cl-panel");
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

// Which questions count towards the total. One that was cut from the lesson can be dropped.
function countedQuestions({ questions }) {
  const dropped = Object.entries(allChoices()).filter(([, counts]) => !counts).map(([id]) => id);
  const question = (id) => id.split(":", 2).join();
  const ticks = questions.map(({ ids, title, counts, answered }) => {
    const wasDropped = counts && dropped.some((id) => question(id) === question(ids[0]));
    const hint = wasDropped ? " (you dropped it for other hand-ins: untick it if these are that class's)"
      : counts && !answered ? " (nobody answered, so all get 0)" : "";
    const tick = control({ kind: "tick", label: title + hint });
    tick.set(counts);
    tick.input.onchange = () => setChoices(Object.fromEntries(ids.map((id) => [id, tick.get()])));
    return tick.element;
  });
  return make("div", { className: "cl-row" }, make("span", { className: "cl-quiet" }, "Counts towards the total:"), ...ticks);
}

// Take in a marks file, and say so in `element`. It replaces nothing unasked.
function restoreMarks(content, element, redraw) {
  const { added, different } = compareMarks(content);
  const say = (words, tone, ...buttons) =>
    element.replaceChildren(make("div", { className: `cl-notice cl-${tone} cl-row` }, make("span", {}, words), ...buttons));
  const take = (entries) => (entries.forEach((entry) => store.write(...entry)), redraw());
  const done = () => say(`Opened the marks file, with ${counted(Object.keys(content.marks).length, "mark")}. They show with the hand-ins that they are for.`, "good");
  take(added);
  if (!different.length) return done();
  say(`The marks file and this browser disagree on ${different.length} of your marks and choices.`, "warn",
    button("Use the file's", () => (take(different), done())), button("Keep this browser's", () => element.replaceChildren()));
}

function filesTab({ files: { refused, strays, groups } }, ask) {
  // Removing one of a student's files is a choice too, and holds if the same files are chosen again.
  const isOneOfSeveral = (id) => groups.some(({ files }) => files.length > 1 && files.some((each) => each.id === id));
  const removeFile = (id) => (isOneOfSeveral(id) && setChoices({ [id]: false }), ask({ remove: [id] }));
  const remove = ({ id, file }) => Object.assign(button("Remove", () => removeFile(id), "link"), { ariaLabel: `Remove ${file}` });
  const about = ({ lesson, time, answered }) =>
    `Lesson ${lesson}, ${counted(answered, "answer")}, ${Date.parse(time) ? new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : "no date"}`;
  const choice = ({ files, used, settled }) => {
    const ticks = files.map(({ id, file }) => {
      const checked = used.includes(id);
      return make("input", { type: "checkbox", checked, ariaLabel: `Use ${file}`, disabled: checked && used.length === 1, onchange: () => settle() });
    });
    const settle = (use = (index) => ticks[index].checked) => setChoices(Object.fromEntries(files.map(({ id }, index) => [id, use(index)])));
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
    part("For another lesson", "Ask for the right file, or pick that lesson at the top to mark it.", strays.length ? [table(strays.map(([file, why]) => cells(make("b", {}, file), why)))] : []),
    part("One name, several hand-ins", "The ticked one is used: the fullest, until you choose. If they are different students, tick each.", several.map(choice)),
    part("Read", "", single.length ? [table(single.map(({ files: [each] }) => cells(make("b", {}, each.name), each.file, about(each), remove(each))))] : []),
    make("div", { className: "cl-row" }, clear, sure, make("small", {}, "For the next class. Marks stay in this browser.")));
}

function render({ model, el }) {
  const python = lineToPython(model, "Your marks are safe in this browser.");
  const saved = tabStore.read(KEPT) ?? {};
  const [head, tabs, body] = [html("", "cl-stack"), html("", "cl-tabs"), html("")];
  const restoring = make("div", { role: "status", className: "cardlib-restoring" });
  let [open, at] = [saved.open ?? "class", {}];
  const keep = () => {
    const { lesson, hidden } = model.get("spec");
    tabStore.remove(KEPT); // so that a failure to store leaves nothing old
    tabStore.write(KEPT, { files: model.get("kept"), open, lesson, hidden });
  };
  const packing = make("div", { role: "status", className: "cl-notice", hidden: true }, "Making the gradebook and the feedback pages…");
  const download = () => {
    packing.hidden = false;
    python.ask({ marks: allMarks() });
  };
  model.on("msg:custom", ({ packed, name, restored }, buffers) => {
    if (restored) restoreMarks(restored, restoring, showBody);
    if (!packed) return;
    if (name && !packing.hidden) saveFile(name, buffers); // only the copy that was clicked saves it
    packing.hidden = true;
  });

  function tabsOf(spec) {
    const { refused, strays, groups } = spec.files;
    const toCheck = refused.length + strays.length + groups.filter(({ settled }) => !settled).length;
    const all = {
      class: spec.lesson && ["The class", "", () => classTab(spec, python.ask)],
      mark: spec.lesson && ["Mark", unmarked(spec.sheet) || "", () => column(countedQuestions(spec), marker(spec.sheet, at, download, showTabs))],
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
    if (!restoring.querySelector("button")) restoring.replaceChildren();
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
    const { refused, strays, groups } = spec.files;
    const read = groups.flatMap(({ files }) => files).length;
    const lessons = control({ kind: "menu", label: "Lesson", choices: spec.lessons });
    const hide = control({ kind: "tick", label: "Hide names" });
    lessons.set(spec.lesson), hide.set(spec.hidden);
    lessons.input.onchange = () => python.ask({ lesson: lessons.get() });
    hide.input.onchange = () => python.ask({ hide: hide.get() });
    const doubles = groups.filter(({ settled }) => !settled).length;
    const troubles = [refused.length && `${counted(refused.length, "file")} could not be read.`, doubles && `${counted(doubles, "name")} had more than one hand-in.`,
      strays.length && `${counted(strays.length, "hand-in")} came from another lesson.`].filter(Boolean);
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
  el.append(head, restoring, tabs, python.element, body, packing);
  model.on("change:spec", () => (show(), keep()));
  model.on("change:showing", showBody);
  show();
  if (saved.files) python.tell({ restore: saved.files, lesson: saved.lesson, hide: saved.hidden });
  // Python hears of each choice, whether it was made on another day, in another tab or just now.
  let told;
  function tellChoices() {
    const use = allChoices();
    if (!same(use, told)) (told ? python.ask : python.tell)({ use });
    told = use;
  }
  return follow(() => queueMicrotask(tellChoices));
}

export default { render };
