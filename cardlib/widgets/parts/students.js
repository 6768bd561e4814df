// Whose work is whose. Each student at this browser has an id, and their items are stored under it.
/* global store, tabStore */
/* exported currentStudent, allStudents, switchStudent, wasLeftBehind */

const WORK = "cardlib-work-3:"; // and then <student's id>:<item>
const CURRENT_STUDENT = "cardlib-student-1";
const LEFT_BEHIND = "cardlib-left-behind-1";
const MOST_LEFT_BEHIND = 2000;

// Earlier formats did not say whose the work was, so it is the first student's.
const FIRST_STUDENT = "first";
const OLD_ANSWERS = ["cardlib-answers-2:", "cardlib-answers-1:"];
const [OLD_GAMES_2, OLD_GAMES_1] = ["cardlib-recent-games-2", "cardlib-recent-games-1"];

function oldItem(item) {
  if (item !== "games") return OLD_ANSWERS.map((prefix) => store.read(prefix + item)).find(Boolean);
  const lists = [store.read(OLD_GAMES_2), tabStore.read(OLD_GAMES_1)].filter(Array.isArray);
  return lists.flat().map((game) => ({ origin: "", unfinished: true, ...game }));
}

// One student's work. An item is "name", "games", "puzzles", "rules" or "<lesson>:<question>".
function workOf(id) {
  const prefix = `${WORK}${id}:`;
  const isFirst = id === FIRST_STUDENT;
  const prefixes = isFirst ? [prefix, ...OLD_ANSWERS] : [prefix];
  const read = (item) => store.read(prefix + item) ?? (isFirst ? oldItem(item) : undefined);
  const items = () => [...new Set(prefixes.flatMap((each) => store.keys(each).map((key) => key.slice(each.length))))];
  return {
    id,
    read,
    write: (item, value) => store.write(prefix + item, value),
    isSaved: (item = "") => store.isSaved(prefix + item),
    name: () => read("name")?.values?.[0] ?? "",
    hasWork: () => items().some((item) => item !== "name"),
    answers: () => items().filter((item) => /^\d+:/.test(item)).map(read).filter((answer) => answer?.values?.some(Boolean)),
    erase() {
      store.remove(...prefixes.flatMap(store.keys), ...(isFirst ? [OLD_GAMES_2] : []));
      if (isFirst) tabStore.remove(OLD_GAMES_1);
    },
  };
}

const currentStudent = () => workOf(store.read(CURRENT_STUDENT) ?? FIRST_STUDENT);

function allStudents() {
  const ids = store.keys(WORK).map((key) => key.split(":")[1]);
  return [...new Set([FIRST_STUDENT, ...ids])].map(workOf).filter((each) => each.hasWork());
}

const checksum = (text) => [...text].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) | 0, 0);

// A student's code stays in the notebook's cell when they go. Its checksum is kept, even after their
// work is erased, so that Run All does not give the code to whoever comes next.
const wasLeftBehind = (code) => (store.read(LEFT_BEHIND) ?? []).includes(checksum(code));

// Hand the browser to the student with this id, or else to a new one.
function switchStudent(id = Math.random().toString(36).slice(2)) {
  const checked = currentStudent().answers().filter(({ note }) => note);
  const left = new Set([...(store.read(LEFT_BEHIND) ?? []), ...checked.map(({ values }) => checksum(values[0]))]);
  store.write(LEFT_BEHIND, [...left].slice(-MOST_LEFT_BEHIND));
  store.write(CURRENT_STUDENT, id);
}
