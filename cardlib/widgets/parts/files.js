// Downloads are built here, and uploads measured here, because neither can rely on the server.

function download(model, button) {
  let waiting = false; // only the copy that was clicked saves the file
  button.onclick = () => {
    waiting = true;
    model.send({});
  };
  model.on("msg:custom", ({ name }, buffers) => {
    if (!waiting || !name) return;
    waiting = false;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob(buffers));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  });
}

function upload(model, button, say) {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", hidden: true });
  Object.assign(input, { accept: model.get("accept"), multiple: model.get("multiple") });
  button.after(input);
  button.onclick = () => input.click();
  input.onchange = async () => {
    const files = [...input.files];
    const size = files.reduce((sum, file) => sum + file.size, 0);
    if (size > model.get("most_bytes")) {
      say(`That is too large to open: the limit is ${model.get("most_bytes") / 1e6} MB in all.`);
    } else if (files.length) {
      try {
        const buffers = await Promise.all(files.map((file) => file.arrayBuffer()));
        model.send({ names: files.map((file) => file.name) }, undefined, buffers);
      } catch {
        say("The browser could not read that file: close it in other programs and try again.");
      }
    }
    input.value = ""; // or choosing the same file again would do nothing
  };
}

export default {
  render({ model, el }) {
    el.innerHTML = `<button class="jupyter-button" style="width: auto; margin: 2px"></button>
      <div role="alert" style="color: var(--jp-ui-font-color1); overflow-wrap: anywhere;
        border-left: 4px solid #d55e00; background: #d55e0022"></div>`;
    el.classList.add("cardlib-file");
    const [button, alert] = el.children;
    const say = (text) => {
      alert.textContent = text;
      alert.style.padding = text ? "4px 8px" : "0";
    };
    const label = () => (button.textContent = model.get("label"));
    label();
    model.on("change:label", label);
    model.on("msg:custom", ({ problem }) => say(problem ?? ""));
    if (model.get("most_bytes")) upload(model, button, say);
    else download(model, button);
  },
};
