// JupyterLab takes keys meant for our widgets. This runs once a page.
if (!globalThis.cardlibKeys) {
  globalThis.cardlibKeys = true;
  const isOurs = (target) => target.closest?.(".jp-Cell-outputArea")?.querySelector('[class*="cardlib"]');

  // Keys must not edit the notebook, where "d d" deletes a cell. JupyterLab heeds this attribute
  // only on the focused element itself. Ctrl+S gets through, but a text box keeps its own undo.
  const keepKey = ({ target, key, ctrlKey, metaKey }) => {
    if (!isOurs(target)) return;
    const edits = target.matches("input, textarea") && /^([zya]|enter)$/i.test(key);
    target.toggleAttribute("data-lm-suppress-shortcuts", edits || !(ctrlKey || metaKey));
  };
  // JupyterLab 4.7 would cancel this event in a cell, and with it new lines and undo.
  const keepEdit = (event) => isOurs(event.target) && event.stopPropagation();
  addEventListener("keydown", keepKey, true);
  addEventListener("beforeinput", keepEdit, true);
}
