// A student's answers are kept in the browser, so that typing, clearing and handing in all go on
// working when Python is gone.

const STORED = ["cardlib-answers-2:", "cardlib-answers-1:"]; // the versions, newest first

const memory = (globalThis.cardlibAnswers ??= {});
let browser = memory;
try {
  localStorage[`${STORED[0]}test`] = "";
  delete localStorage[`${STORED[0]}test`];
  browser = localStorage;
} catch {} // storage is switched off or full, and the name box says so

// One lesson's answers. Those that are not `kept` last only as long as the page.
function answersTo(lesson, kept = true) {
  const store = kept ? browser : memory;
  const places = (key) => STORED.map((start) => start + (key === "name" ? key : `${lesson}:${key}`));
  const read = (key) => {
    const text = places(key).map((place) => store[place]).find(Boolean);
    return { values: [], note: "", ...JSON.parse(text ?? "{}") };
  };
  return {
    read,
    has: (key) => read(key).values.some(Boolean),
    write(key, changes) {
      store[places(key)[0]] = JSON.stringify({ ...read(key), ...changes });
      dispatchEvent(new Event(STORE_CHANGED));
    },
  };
}

// Everything stored, as { place, lesson, key }. The name has no lesson.
const everythingStored = () =>
  Object.keys(browser)
    .filter((place) => STORED.some((start) => place.startsWith(start)))
    .map((place) => {
      const [, lesson, key] = place.split(":");
      return key ? { place, lesson: Number(lesson), key } : { place, key: "name" };
    });

function forget(stored) {
  stored.forEach(({ place }) => delete browser[place]);
  dispatchEvent(new Event(STORE_CHANGED));
}

// A stored note under a heading, and nothing if the note is empty.
function noteBox(heading) {
  const words = make("div");
  const element = make("div", { className: "cardlib-recall", hidden: true }, make("div", { className: "cl-eyebrow" }, heading), words);
  const show = (note) => {
    element.hidden = !note;
    words.replaceChildren(...note.split("\n").map((line) => make("p", {}, line)));
  };
  return { element, show };
}

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
