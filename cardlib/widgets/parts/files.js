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
async function sendFile(model, file, room) {
  const most = model.get("most_bytes");
  if (file.size > most) return `is too large to open: the limit is ${most / 1e6} MB.`;
  if (file.size > room) return "did not fit in this batch: choose it again.";
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return "could not be read: close it in other programs and try again.";
  for (let start = 0; start === 0 || start < file.size; start += PIECE_BYTES) {
    model.send({ name: file.name, start }, undefined, [bytes.slice(start, start + PIECE_BYTES)]);
  }
}

function upload(model, press) {
  const input = make("input", { type: "file", hidden: true, accept: model.get("accept"), multiple: model.get("multiple") });
  press.after(input);
  press.onclick = () => input.click();
  input.onchange = async () => {
    const [files, refused] = [[...input.files], []];
    let room = model.get("most_in_all");
    input.value = ""; // or choosing the same file again would do nothing
    for (const file of files) {
      const reason = await sendFile(model, file, room);
      if (reason) refused.push([file.name, `${file.name} ${reason}`]);
      else room -= file.size;
    }
    if (files.length) model.send({ refused });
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
  addEventListener("click", movedOn);
  (model.get("most_bytes") ? upload : download)(model, press);
  return () => removeEventListener("click", movedOn);
}

export default { render };
