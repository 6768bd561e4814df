// Keys pressed in our widgets must not edit the notebook, where "d d" deletes a cell. JupyterLab
// heeds this attribute only on the focused element itself. Ctrl+S and the like still get through.
globalThis.cardlibKeys ??= ({ target, ctrlKey, metaKey }) => {
  if (target.closest?.(".jp-Cell-outputArea")?.querySelector('[class*="cardlib-"]')) {
    target.toggleAttribute("data-lm-suppress-shortcuts", !ctrlKey && !metaKey);
  }
};
addEventListener("keydown", globalThis.cardlibKeys, true);
