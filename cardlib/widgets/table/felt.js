// Paints the screens that the kernel sends, and reports clicks. It knows nothing of the rules.

const FRAME = `
<div class="tools" role="group" aria-label="Step through the game">
  <button data-id="undo" data-tip="Take back your last move. The old line of play is kept.">Undo</button>
  <button data-id="back" aria-label="Back" data-tip="Back one event.">‹</button>
  <button data-id="play" class="play" data-tip="Run the game, or stop it."></button>
  <button data-id="forward" aria-label="Forward" data-tip="Forward one event.">›</button>
  <input class="timeline" type="range" min="0" aria-label="Timeline">
  <span class="turn"></span>
  <select class="speed" aria-label="Speed">
    <option value="1.8">Slow</option><option value="1" selected>Steady</option>
    <option value="0.35">Fast</option>
  </select>
  <button data-id="all" data-tip="Show every hand and driver.">All hands</button>
  <button class="projector" aria-pressed="false" data-tip="Fill the screen, in large type.">Projector</button>
  <button class="share" aria-expanded="false" data-tip="This game as text, to keep or send.">Code</button>
</div>
<div class="board">
  <div class="picture" role="img"></div>
  <div class="cover" hidden></div>
  <div class="spots"></div>
  <div class="sharing" hidden>
    <label><b>Share code.</b> It reveals every hand. To open one, use the Save tab.
      <textarea readonly rows="3"></textarea></label>
    <div><button class="copy">Copy</button> <button class="shut">Close</button></div>
    <div class="earlier"></div>
  </div>
</div>
<div class="words">
  <div class="narration" role="status" aria-live="polite"></div>
  <select class="lines" aria-label="Line of play"></select>
</div>
<div class="next"><span class="prompt" aria-live="polite"></span><span class="buttons"></span></div>
<div class="tip" role="note"></div>`;

const SILENT =
  "The notebook is not answering: it is busy, or has stopped. Press Code to keep this game.";
const GLIDE = 320;
const RECENT = "cardlib-recent-games-1";

// Buttons are reused, so that keyboard focus survives a repaint.
function placeButtons(parent, controls, dress) {
  const old = new Map([...parent.children].map((button) => [button.dataset.id, button]));
  for (const [id, button] of old) if (!controls.some((c) => c.id === id)) button.remove();
  controls.forEach((control, place) => {
    const button = old.get(control.id) ?? document.createElement("button");
    if (parent.children[place] !== button) parent.insertBefore(button, parent.children[place]);
    Object.assign(button.dataset, { id: control.id, tip: control.tip, lights: control.lights });
    button.setAttribute("aria-disabled", !control.live);
    button.setAttribute("aria-description", control.tip);
    dress(button, control);
  });
}

// Building a card is slow, so each part of the picture is kept for as long as it looks the same.
function drawer(svg) {
  const PLACE = /^(<g data-key="[^"]*") transform="([^"]*)"(?: data-from="([^"]*)")?/;
  return (parts) => {
    const spare = new Map([...svg.children].map((node) => [node.look, node]));
    const nodes = parts.map((part) => {
      const look = part.replace(PLACE, "$1");
      if (!spare.has(look)) svg.insertAdjacentHTML("beforeend", look);
      const node = spare.get(look) ?? Object.assign(svg.lastChild, { look });
      spare.delete(look);
      const [, , place, from = ""] = part.match(PLACE) ?? [];
      if (place && place !== node.getAttribute("transform")) node.setAttribute("transform", place);
      return Object.assign(node, { origin: from });
    });
    for (const node of [...svg.children]) if (!nodes.includes(node)) node.remove();
    nodes.forEach((node, at) => svg.children[at] === node || svg.insertBefore(node, svg.children[at]));
  };
}

// Slides each card from where it last lay. A slide that a repaint cuts short carries on.
function glider(picture) {
  let cards = new Map();
  return (glide) => {
    const still = !glide || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const before = cards;
    const now = performance.now();
    cards = new Map();
    for (const card of picture.querySelectorAll("[data-key]")) {
      const [x, y, scale] = card.getAttribute("transform").match(/-?[\d.]+/g);
      const at = (x, y) => `translate(${x}px, ${y}px) scale(${scale})`;
      const last = before.get(card.dataset.key);
      let slide = { to: at(x, y), start: now };
      if (last?.to === slide.to) slide = last;
      else if (last) slide.from = last.to;
      else if (card.origin) slide.from = at(...card.origin.split(" "));
      if (still) slide.from = null;
      cards.set(card.dataset.key, slide);
      last?.motion?.cancel();
      if (slide.from && now - slide.start < GLIDE) {
        const timing = { duration: GLIDE, easing: "ease-out" };
        slide.motion = card.animate({ transform: [slide.from, slide.to] }, timing);
        slide.motion.currentTime = now - slide.start;
      }
    }
  };
}

// The browser tab remembers its last games, since running a cell again replaces its table.
function remember(game) {
  try {
    const others = JSON.parse(sessionStorage[RECENT] ?? "[]").filter((old) => old.id !== game.id);
    if (game.code && game.played) {
      sessionStorage[RECENT] = JSON.stringify([game, ...others].slice(0, 8));
    }
    return others;
  } catch {
    return []; // storage is switched off or full
  }
}

function sharing(model, find, send) {
  const box = find(".sharing");
  const toggle = (open) => {
    box.hidden = !open;
    find(".share").setAttribute("aria-expanded", open);
    find(open ? ".copy" : ".share").focus();
    refresh();
  };
  const refresh = () => {
    const game = model.get("saved");
    const earlier = remember(game);
    if (box.hidden) return;
    find("textarea").value = game.code || "This game has no code: its past was cut away.";
    find(".copy").textContent = "Copy";
    find(".earlier").replaceChildren(earlier.length ? "Reopen a game from this browser tab:" : "");
    for (const { title, code } of earlier) {
      const button = find(".earlier").appendChild(document.createElement("button"));
      button.textContent = title;
      button.onclick = () => (toggle(false), send("open", code));
    }
  };
  find(".share").onclick = () => toggle(box.hidden);
  find(".shut").onclick = () => toggle(false);
  find(".copy").onclick = () => {
    find("textarea").select();
    // The newer clipboard API is missing on a classroom's plain http.
    if (document.execCommand("copy")) find(".copy").textContent = "Copied";
  };
  model.on("change:saved", refresh);
  refresh();
}

function projector(el, button) {
  const table = () => el.closest(".cardlib-table");
  const set = (on) => {
    table()?.classList.toggle("cardlib-projector", on);
    button.setAttribute("aria-pressed", on);
    window.dispatchEvent(new Event("resize")); // charts listen for this
  };
  button.onclick = () => {
    const on = button.getAttribute("aria-pressed") !== "true";
    set(on);
    table().onfullscreenchange = () => set(document.fullscreenElement === table());
    if (on) table().requestFullscreen?.().catch(() => {}); // where refused, the type still grows
    else if (document.fullscreenElement) document.exitFullscreen();
  };
}

function render({ model, el }) {
  el.classList.add("cardlib-felt");
  el.tabIndex = -1;
  el.innerHTML = FRAME;
  const find = (selector) => el.querySelector(selector);
  find(".picture").innerHTML = model.get("screen").svg;
  const draw = drawer(find(".picture svg"));
  const glide = glider(find(".picture"));
  let screen, ticking, resting, waiting, pointed;

  function send(id, value) {
    waiting ??= setTimeout(() => (find(".prompt").textContent = SILENT), 6000);
    model.send({ id, value, stamp: screen.stamp, paint: screen.paint }); // throws with no kernel
  }

  function point(button) {
    pointed = button;
    find(".tip").textContent = button?.dataset.why || button?.dataset.tip || "";
    const lights = button?.dataset.lights?.split(",") ?? [];
    for (const lit of el.querySelectorAll(".lit")) lit.classList.remove("lit");
    for (const spot of screen.spots.filter(({ id }) => lights.includes(id))) {
      find(`[data-id="${spot.id}"]`).classList.add("lit");
      find(`[data-key="${spot.sprite}"]`)?.classList.add("lit");
    }
  }

  function paintTools() {
    for (const [id, why] of Object.entries(screen.tools)) {
      find(`[data-id="${id}"]`).setAttribute("aria-disabled", !!why);
      find(`[data-id="${id}"]`).dataset.why = why;
    }
    find(".play").textContent = screen.play;
    find('[data-id="all"]').setAttribute("aria-pressed", screen.all);
    find(".turn").textContent = screen.turn;
    const timeline = find(".timeline");
    timeline.max = screen.moves;
    timeline.setAttribute("aria-valuetext", screen.turn);
    if (!timeline.matches(":active")) timeline.value = screen.move;
    const lines = find(".lines");
    lines.hidden = screen.lines.length < 2;
    lines.replaceChildren(...screen.lines.map((name, number) => new Option(name, number)));
    lines.value = screen.line;
  }

  function paint() {
    screen = model.get("screen");
    [ticking, resting, waiting].forEach(clearTimeout);
    waiting = null;
    const focused = el.contains(document.activeElement);
    draw(screen.parts);
    find(".picture").setAttribute("aria-label", screen.text);
    glide(screen.glide);
    placeButtons(find(".spots"), screen.spots, (button, { name, box, picked }) => {
      const [left, top, width, height] = box.map((share) => `${share}%`);
      Object.assign(button.style, { left, top, width, height });
      button.setAttribute("aria-label", name);
      if (button.dataset.id.startsWith("card")) button.setAttribute("aria-pressed", picked);
    });
    placeButtons(find(".buttons"), screen.buttons, (button, { name }) => (button.textContent = name));
    find(".cover").hidden = !screen.cover;
    find(".cover").textContent = `Pass to ${screen.cover}`;
    find(".narration").setAttribute("aria-busy", screen.dealing);
    for (const part of ["narration", "prompt"]) {
      if (find(`.${part}`).textContent !== screen[part]) find(`.${part}`).textContent = screen[part];
    }
    paintTools();
    point(pointed?.isConnected ? pointed : null);
    // If the focused button has gone, the next key must not reach the notebook.
    if (focused && !el.contains(document.activeElement)) {
      (find('[data-id="declare"]') ?? find(".spots")).focus({ preventScroll: true });
    }
    Object.assign(el.dataset, { paint: screen.paint, running: !!screen.wait });
    if (screen.wait) ticking = setTimeout(send, screen.wait * find(".speed").value, "tick");
    resting = setTimeout(() => model.send({ id: "rested" }), GLIDE);
  }

  el.onclick = (event) => {
    const button = event.target.closest("button[data-id]");
    if (!button) return;
    // A double click's second half may land after the repaint, on a different move.
    const repeat = event.detail > 1 && !["back", "forward"].includes(button.dataset.id);
    if (button.getAttribute("aria-disabled") === "true") point(button);
    else if (!repeat) send(button.dataset.id);
  };
  el.onpointerover = (event) => point(event.target.closest("button"));
  el.onpointerleave = () => point(null);
  el.addEventListener("focusin", (event) => point(event.target.closest("button")));
  find(".spots").tabIndex = -1;
  find(".timeline").oninput = (event) => send("jump", event.target.value);
  find(".lines").onchange = (event) => send("line", event.target.value);

  model.on("change:screen", paint);
  paint();
  sharing(model, find, send);
  projector(el, find(".projector"));
  return () => [ticking, resting, waiting].forEach(clearTimeout);
}

export default { render };
