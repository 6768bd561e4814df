// A teacher's marks and choices, in the browser's store. docs/formats.md describes both formats.
/* global store */
/* exported markOf, setMark, isMarked, allMarks, allChoices, setChoices, marksAreSaved, compareMarks */

const MARKS = "cardlib-marks-1:";
const CHOICES = "cardlib-choices-1:";

const storedUnder = (prefix) =>
  Object.fromEntries(store.keys(prefix).sort().map((place) => [place.slice(prefix.length), store.read(place)]));

// An answer's mark is kept under the first of its ids, and looked for under each.
const markOf = ({ ids }) => ({ mark: null, comment: "", ...ids.map((id) => store.read(MARKS + id)).find(Boolean) });
const setMark = (answer, changes) => store.write(MARKS + answer.ids[0], { ...markOf(answer), ...changes });
const isMarked = (answer) => markOf(answer).mark !== null;
const allMarks = () => storedUnder(MARKS);
const marksAreSaved = () => store.isSaved(MARKS) && store.isSaved(CHOICES);

// Whether to use a file, or to count a question, by its id.
const allChoices = () => storedUnder(CHOICES);
const setChoices = (choices) => Object.entries(choices).forEach(([id, used]) => store.write(CHOICES + id, used));

// What a marks file holds, as [place, value] pairs: those that are new to this browser, and those
// that would replace something different.
function compareMarks({ marks, choices }) {
  const entries = [[MARKS, marks], [CHOICES, choices]].flatMap(([prefix, values]) =>
    Object.entries(values).map(([id, value]) => [prefix + id, value]));
  const isNew = ([place]) => store.read(place) === undefined;
  const differs = ([place, value]) => JSON.stringify(store.read(place)) !== JSON.stringify(value);
  return { added: entries.filter(isNew), different: entries.filter((each) => !isNew(each) && differs(each)) };
}
