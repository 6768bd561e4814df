"""The browser's own slider. That of ipywidgets has no name for a screen reader to say."""

from collections.abc import Iterable

import anywidget
import traitlets

from cardlib.widgets.parts.files import javascript


class Slider(anywidget.AnyWidget):  # type: ignore[misc]
    _esm = javascript("""
    function render({ model, el }) {
      el.innerHTML = `<label class="cardlib-slider"><span></span><input type="range" min="0">
        <b aria-hidden="true"></b></label>`;
      const [name, input, readout] = el.firstChild.children;
      const show = () => {
        name.textContent = model.get("description");
        input.max = model.get("options").length - 1;
        input.value = model.get("options").indexOf(model.get("value"));
        readout.textContent = input.ariaValueText = model.get("value");
      };
      input.oninput = () => {
        model.set("value", model.get("options")[input.value]);
        model.save_changes();
      };
      model.on("change:value", show);
      model.on("change:options", show);
      show();
    }
    export default { render };
    """)
    _css = """
    .cardlib-slider { display: flex; align-items: center; gap: 8px; height: 30px;
      color: var(--jp-ui-font-color1); font-size: var(--jp-widgets-font-size) }
    .cardlib-explorer .cardlib-slider span { width: 106px; text-align: right; flex: none }
    .cardlib-slider input { flex: 1; min-width: 0; accent-color: #0072b2 }
    .cardlib-slider b { width: 2.2em }
    """
    description = traitlets.Unicode().tag(sync=True)
    options: traitlets.List[int | str] = traitlets.List().tag(sync=True)
    value = traitlets.Any().tag(sync=True)

    def __init__(self, description: str, options: Iterable[int | str], value: int | str) -> None:
        super().__init__(description=description, options=list(options), value=value)
