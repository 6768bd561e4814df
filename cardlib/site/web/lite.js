// A JupyterLite extension, small enough to need no bundler: it runs the app in an unseen console,
// and moves what that shows onto the front page.
(() => {
  const PLOTLY = "application/vnd.plotly.v1+json";
  const front = window.cardlibFront;
  const CODE = `from cardlib.site.app import App; App(teacher=${front.isTeachers ? "True" : "False"})`;
  let shared;

  // Plotly's script is a fifth of the whole download, so it is fetched after the first page shows.
  function lateCharts(Panel) {
    const load = async () => (await _JUPYTERLAB["jupyterlab-plotly"].get("./mimeExtension"))();
    front.ready.then(load);
    const createRenderer = (options) => {
      const panel = new Panel();
      panel.addClass("jp-RenderedPlotly");
      panel.renderModel = async (model) => {
        const { rendererFactory } = await load();
        if (panel.isDisposed) return;
        if (!panel.widgets.length) panel.addWidget(rendererFactory.createRenderer(options));
        await panel.widgets[0].renderModel(model);
      };
      return panel;
    };
    return { safe: true, mimeTypes: [PLOTLY], createRenderer };
  }

  async function run(app) {
    const { Panel, Widget } = (await Object.values(shared["@lumino/widgets"])[0].get())();
    await app.started;
    front.progress(0.15, "Fetching Python");
    const options = { kernelPreference: { name: "python" }, activate: false };
    const panel = await app.commands.execute("console:create", options);
    await panel.sessionContext.ready;
    panel.console.rendermime.addFactory(lateCharts(Panel), 0);
    await panel.sessionContext.session.kernel.requestExecute({ code: "", silent: true }).done;
    front.progress(0.85, "Shuffling the cards");
    await panel.console.inject(CODE);
    const { outputArea } = [...panel.console.cells].at(-1);
    if (outputArea.model.toJSON().some((output) => output.output_type == "error")) {
      throw new Error(outputArea.node.textContent);
    }
    outputArea.parent = null;
    Widget.attach(outputArea, document.getElementById("rendered_cells"));
    addEventListener("resize", () => outputArea.update());
  }

  const plugin = { id: "cardlib:app", autoStart: true, activate: (app) => void run(app).catch(front.fail) };
  _JUPYTERLAB.cardlib = { init: (scope) => (shared = scope), get: async () => () => plugin };
})();
