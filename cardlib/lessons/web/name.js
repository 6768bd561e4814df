// Who is at this browser: a new name is either a correction or another student.
/* global make, button, counted, currentStudent, allStudents, switchStudent */
/* exported choose, takeName, otherStudents */

// Ask a question that must be answered before anything else is done. `choices` has each button's
// words and its result, with the safest first. Cancel and Escape give undefined.
function choose(question, choices) {
  return new Promise((resolve) => {
    const dialog = make("dialog", { className: "cardlib cardlib-dialog", ariaLabel: question });
    const finish = (result) => {
      dialog.close();
      dialog.remove();
      resolve(result);
    };
    const buttons = Object.entries(choices).map(([words, result]) => button(words, () => finish(result)));
    dialog.append(make("p", {}, question), make("div", { className: "cl-row" }, ...buttons, button("Cancel", () => finish(), "link")));
    dialog.oncancel = () => finish();
    document.body.append(dialog);
    dialog.showModal();
  });
}

const plainName = (name) => name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

// Is the work on screen by the person called `name`?
function askWhose(oldName, name, returning) {
  if (!oldName) return choose(`The work on screen has no name. Is it by ${name}?`, { "No, keep it apart": false, "Yes, it is": true });
  const theirs = returning ? ` ${returning.name()} already has work here: to open it, press “Someone else”.` : "";
  return choose(`The work here is by ${oldName}. Is ${name} someone else, or a correction? Nothing is deleted either way.${theirs}`,
    { "Someone else": false, "A correction": true });
}

// Carry on under this name, and say whether that happened. A first name that is typed needs no question.
async function takeName(name, isFromFile = false) {
  const here = currentStudent();
  if (plainName(name) !== plainName(here.name())) {
    const returning = allStudents().find((each) => plainName(each.name()) === plainName(name));
    const mustAsk = here.hasWork() && (here.name() || returning || isFromFile);
    const isOwn = mustAsk ? await askWhose(here.name(), name, returning) : !returning;
    if (isOwn === undefined) return false;
    const next = isOwn ? here.id : returning?.id;
    if (next !== currentStudent().id) switchStudent(next);
  }
  currentStudent().write("name", { values: [name] });
  return true;
}

// A button for each other student who has work in this browser.
function otherStudents() {
  const others = allStudents().filter(({ id }) => id !== currentStudent().id);
  return others.map((each) => button(`${each.name() || "No name"} (${counted(each.answers().length, "answer")})`, () => switchStudent(each.id)));
}
