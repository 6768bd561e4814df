// The browser's half of `Kept`: it stores what Python sends, and tells Python what is stored.
/* global make, store, follow, same, currentStudent */

const COMPUTER = { id: "computer", ...store }; // holds what is no one student's

export default () => {
  let known; // what Python has, as { owner, record }
  const ownerFor = (model) => (model.get("personal") ? currentStudent() : COMPUTER);

  // This runs with or without a view, as a test may finish while another page is showing.
  function initialize({ model }) {
    model.on("msg:custom", (edit) => {
      const owner = ownerFor(model);
      if (edit.owner !== owner.id) return; // made by a student who has since left
      known = { owner: owner.id, record: { ...edit.record, time: new Date().toISOString() } };
      owner.write(model.get("item"), known.record);
    });
  }

  function render({ model, el }) {
    const item = model.get("item");
    const warning = make("div", { role: "alert", className: "cl-notice cl-warn" },
      `Not saved: this browser's storage is full or switched off. ${model.get("advice")}`);
    el.classList.add("cardlib");
    el.append(warning);

    function update() {
      const owner = ownerFor(model);
      const own = owner.read(item);
      const inherited = model.get("start_from") ? owner.read(model.get("start_from")) : undefined;
      if (!own && inherited?.values?.[0] && model.get("adopts")) return owner.write(item, inherited);
      warning.hidden = !own || owner.isSaved(item);
      el.classList.toggle("cl-unseen", warning.hidden);

      // A hidden page catches up when it shows, or the lab would play games for each edit elsewhere.
      const isHidden = document.hidden || !el.offsetWidth;
      const now = { owner: owner.id, record: own ?? inherited ?? {} };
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
