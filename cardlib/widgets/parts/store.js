// The one place where anything is kept in the browser. docs/formats.md lists what is kept.
/* exported store, tabStore, pageStore, follow, same */

const STORE_CHANGED = "cardlib-store-changed";

// JSON values by key, in one of the browser's storage areas. A value that the area refuses, because
// it is full or blocked, is held in memory for as long as the page is open.
function openStore(area) {
  // Each widget runs its own copy of this script, so they share what is held through the window.
  const held = ((globalThis.cardlibHeld ??= {})[area] ??= new Map());

  function attempt(act) {
    try {
      return act(globalThis[area]);
    } catch {
      return undefined;
    }
  }

  function flush(storage) {
    for (const [key, text] of held) {
      attempt(() => {
        storage.setItem(key, text);
        held.delete(key);
      });
    }
  }

  return {
    // The value, or undefined if there is none or it is damaged.
    read: (key) =>
      held.has(key) ? JSON.parse(held.get(key)) : attempt((storage) => JSON.parse(storage.getItem(key)) ?? undefined),

    // For a value that was stored as bare text, and not as JSON.
    text: (key) => attempt((storage) => storage.getItem(key)),

    keys(prefix) {
      const all = new Set([...(attempt(Object.keys) ?? []), ...held.keys()]);
      return [...all].filter((key) => key.startsWith(prefix));
    },

    write(key, value) {
      held.set(key, JSON.stringify(value));
      attempt(flush);
      // Without this, a browser may clear a site's storage when it has not been visited lately.
      globalThis.cardlibPersisting ??= navigator.storage?.persist?.().catch(() => false);
      dispatchEvent(new Event(STORE_CHANGED));
    },

    remove(...keys) {
      for (const key of keys) {
        held.delete(key);
        attempt((storage) => storage.removeItem(key));
      }
      attempt(flush);
      dispatchEvent(new Event(STORE_CHANGED));
    },

    // Will everything written under this prefix still be here after a reload?
    isSaved: (prefix = "") => Boolean(attempt((storage) => storage)) && ![...held.keys()].some((key) => key.startsWith(prefix)),
  };
}

const store = openStore("localStorage");
const tabStore = openStore("sessionStorage"); // outlasts a reload, but not the tab
const pageStore = openStore("memory"); // no such area, so everything is held until the page closes

// Call `show` now, and whenever this tab or another changes a store. Gives the way to stop.
function follow(show) {
  const events = [STORE_CHANGED, "storage"];
  events.forEach((event) => addEventListener(event, show));
  show();
  return () => events.forEach((event) => removeEventListener(event, show));
}

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
