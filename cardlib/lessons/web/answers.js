// A student's answers are kept in the browser, so that typing, clearing and handing in all go on
// working when Python is gone.

const NOT_SAVED = "Not saved: this browser's storage is full or switched off. Hand in before you leave or reload.";

// The current student's answers to one lesson. Those that are not `kept` last only as long as the page.
function answersTo(lesson, kept = true) {
  const work = () => (kept ? currentStudent() : pageStore);
  const read = (key) => ({ values: [], note: "", ...work().read(`${lesson}:${key}`) });
  const has = (key) => read(key).values.some(Boolean);
  return {
    read,
    has,
    write: (key, changes) => work().write(`${lesson}:${key}`, { ...read(key), ...changes }),
    isAtRisk: (key) => kept && has(key) && !work().isSaved(`${lesson}:${key}`),
  };
}

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
