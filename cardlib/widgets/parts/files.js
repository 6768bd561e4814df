// Downloads are built here, and uploads measured here, because neither can rely on the server.

const PIECE_BYTES = 1_000_000; // a message near 10 MB drops the socket

// The frame prints alone, whatever page it is in, and runs no script.
function printPage(srcdoc) {
  document.querySelector(".cardlib-printed")?.remove();
  const frame = make("iframe", { srcdoc, className: "cardlib-printed cl-unseen", title: "The page to print", tabIndex: -1 });
  frame.sandbox = "allow-modals allow-same-origin";
  frame.onload = () => frame.contentWindow.print();
  document.body.append(frame);
}

function download(model, press) {
  let waiting = false; // only the copy that was clicked saves the file
  press.onclick = () => {
    waiting = true;
    model.send({});
  };
  model.on("msg:custom", ({ name, page }, buffers) => {
    if (waiting && page) printPage(page);
    if (waiting && name) saveFile(name, buffers);
    waiting = false;
  });
}

// Send one file in pieces, and give the reason if it cannot go.
async function sendFile(model, name, file, room) {
  const most = model.get("most_bytes");
  if (file.size > most) return `is too large to open: the limit is ${most / 1e6} MB.`;
  if (file.size > room) return "did not fit in this batch: choose it again.";
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return "could not be read: close it in other programs and try again.";
  for (let start = 0; start === 0 || start < file.size; start += PIECE_BYTES) {
    model.send({ name, start }, undefined, [bytes.slice(start, start + PIECE_BYTES)]);
  }
}

// `files` are [name, file] pairs.
async function sendFiles(model, files) {
  const refused = [];
  let room = model.get("most_in_all");
  for (const [name, file] of files) {
    const reason = await sendFile(model, name, file, room);
    if (reason) refused.push([name, `${name} ${reason}`]);
    else room -= file.size;
  }
  if (files.length) model.send({ refused });
}

// The files in a dropped folder, with their paths, which may say whose they are.
async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]];
  const [reader, found] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const each of batch) found.push(...(await filesIn(each)));
  }
  return found;
}

// Files may be dropped anywhere on a widget of the class cardlib-drops that holds this button.
function takeDrops(model, press, say, signal) {
  const zone = () => press.closest(".cardlib-drops");
  const isOurs = (event) => event.dataTransfer?.types.includes("Files") && zone()?.contains(event.target);
  const on = (kind, act) => addEventListener(kind, (event) => {
    zone()?.style.setProperty("outline", kind === "dragover" && isOurs(event) ? "2px dashed var(--cl-accent)" : "");
    if (!isOurs(event)) return;
    event.preventDefault(); // or the browser leaves the page to show the file
    event.stopPropagation();
    act?.(event);
  }, { capture: true, signal });
  on("dragover");
  on("dragleave");
  on("drop", ({ dataTransfer }) => {
    const dropped = [...dataTransfer.items].filter(({ kind }) => kind === "file").map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesIn(entry) : [[file.name, file]];
    });
    Promise.all(dropped).then((files) => sendFiles(model, files.flat()), () => say("That folder could not be read: zip it, and drop the ZIP."));
  });
}

function upload(model, press) {
  const input = make("input", { type: "file", hidden: true, accept: model.get("accept"), multiple: model.get("multiple") });
  press.after(input);
  press.onclick = () => input.click();
  input.onchange = () => {
    const files = [...input.files].map((file) => [file.name, file]);
    input.value = ""; // or choosing the same file again would do nothing
    sendFiles(model, files);
  };
}

function render({ model, el }) {
  const press = button("", null, model.get("look"));
  const alert = make("div", { role: "alert", className: "cl-notice cl-bad", hidden: true });
  el.classList.add("cardlib", "cardlib-file");
  el.append(press, alert);
  const label = () => (press.textContent = model.get("label"));
  label();
  model.on("change:label", label);
  const say = (problem) => ([alert.textContent, alert.hidden] = [problem, !problem]);
  model.on("msg:custom", ({ problem = "" }) => say(problem));
  const movedOn = ({ target }) => target.closest?.("button") && say(""); // so no old refusal stays up
  const closing = new AbortController();
  addEventListener("click", movedOn, { signal: closing.signal });
  if (model.get("multiple")) takeDrops(model, press, say, closing.signal);
  (model.get("most_bytes") ? upload : download)(model, press);
  return () => closing.abort();
}

export default { render };
