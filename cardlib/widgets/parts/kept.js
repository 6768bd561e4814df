// The browser's half of `Kept`: it stores what Python sends, and tells Python what is stored.
/* global make, store, follow, same, currentStudent */

const COMPUTER = { id: "computer", ...store }; // holds what is no one student's

export default () => {
  let known; // what Python has, as { owner, record }
  const ownerFor = (model) => (model.get("personal") ? currentStudent() : COMPUTER);
  function storedFor(model) {
    const owner = ownerFor(model);
    const inherited = model.get("start_from") ? owner.read(model.get("start_from")) : undefined;
    return { owner: owner.id, record: owner.read(model.get("item")) ?? inherited ?? {} };
  }

  // This runs with or without a view, as a test may finish while another page is showing.
  function initialize({ model }) {
    model.on("msg:custom", (edit) => {
      // An edit is dropped if its student has left, or another page has changed the work since.
      if (edit.owner !== known?.owner || !same(storedFor(model), known)) return;
      known = { owner: edit.owner, record: { ...edit.record, time: new Date().toISOString() } };
      ownerFor(model).write(model.get("item"), known.record);
    });
  }

  function render({ model, el }) {
    const item = model.get("item");
    const warning = make("div", { role: "alert", className: "cl-notice cl-warn" },
      `Not saved: this browser's storage is full or switched off. ${model.get("advice")}`);
    el.classList.add("cardlib");
    el.append(warning);

    function update() {
      const [owner, now] = [ownerFor(model), storedFor(model)];
      const own = owner.read(item);
      if (!own && model.get("adopts") && now.record.values?.[0]) return owner.write(item, now.record);
      warning.hidden = !own || owner.isSaved(item);
      el.classList.toggle("cl-unseen", warning.hidden);

      // A hidden page catches up when it shows, or the lab would play games for each edit elsewhere.
      const isHidden = document.hidden || !el.offsetWidth;
      if (same(now, known) || (isHidden && now.owner === known?.owner)) return;
      known = now;
      model.send(now);
    }

    el.hidden = !item;
    if (!item) return;
    const stop = follow(update);
    const watcher = new ResizeObserver(update);
    watcher.observe(el);
    document.addEventListener("visibilitychange", update);
    return () => {
      stop();
      watcher.disconnect();
      document.removeEventListener("visibilitychange", update);
    };
  }

  return { initialize, render };
};
