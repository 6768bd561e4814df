// This browser's recent games, which outlast a reload, a rerun of the cell and Python itself.
// docs/formats.md describes the list.

const MOST_RECENT = 12;
let lastKept; // so that drawing a table again does not bring back a game that was forgotten
let student; // whose game is on the table
let leaving; // the id of the last student's game, until Python has taken it away

const recentGames = () => [currentStudent().read("games")].flat().filter((game) => game?.id && game.code && game.title);
const storeGames = (games) => currentStudent().write("games", games);

function described({ title, when }) {
  const format = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
  return when ? `${title} (${new Date(when).toLocaleString(undefined, format)})` : title;
}

// The Code box, and the strip that offers the last game back. Gives the way to stop.
function keeping(model, find, send) {
  const [box, strip] = [find(".sharing"), find(".carry-on")];
  let declined; // the game at the table when the offer was turned down

  const toggle = (open) => {
    box.hidden = !open;
    find(".share").setAttribute("aria-expanded", open);
    show();
    find(open ? ".copy" : ".share").focus();
  };

  const show = () => {
    const { id, code, origin, played } = model.get("saved");
    const others = recentGames().filter((game) => game.id !== id);
    const last = others.find((game) => game.origin === origin);
    strip.hidden = !id || played || declined === id || !last?.unfinished;
    if (!strip.hidden) {
      strip.replaceChildren(
        make("span", {}, `Your last game is kept. ${described(last)}`),
        button("Carry on with it", () => send("open", last), "primary"),
        button("Not now", () => ((declined = id), show()), "link"),
      );
    }
    if (box.hidden) return;
    find("textarea").value = code || "This game has no code: its past was cut away.";
    find(".copied").textContent = "";
    const reopen = (game) => button(described(game), () => (toggle(false), send("open", game)));
    const forget = button("Forget these games", () => (storeGames(recentGames().filter((game) => game.id === id)), show()), "link");
    const heading = make("b", {}, "Reopen a game played in this browser");
    find(".earlier").replaceChildren(...(others.length ? [heading, ...others.map(reopen), forget] : []));
  };

  const checkStudent = () => {
    const hasChanged = student && student !== currentStudent().id;
    student = currentStudent().id;
    if (hasChanged && (leaving = model.get("saved").id)) send("next-student");
  };

  const keepGame = () => {
    checkStudent();
    const { played, keep, ...game } = model.get("saved");
    const others = recentGames().filter(({ id }) => id !== game.id);
    if (game.id !== leaving) leaving = undefined;
    if (keep && !leaving && game.code && !same(game, lastKept)) {
      lastKept = game;
      storeGames([{ ...game, when: Date.now() }, ...others].slice(0, MOST_RECENT));
    }
    show();
  };

  find(".share").onclick = () => toggle(box.hidden);
  find(".shut").onclick = () => toggle(false);
  find(".copy").onclick = async () => (find(".copied").textContent = await copyFrom(find("textarea")));
  model.on("change:saved", keepGame);
  keepGame();
  // A reload of the app brings back one position, by its address. The list has the other lines.
  const { id, code, played } = model.get("saved");
  const listed = recentGames().find((game) => game.code === code && game.id !== id);
  if (listed && !played) send("recognise", listed);
  return follow(() => (checkStudent(), show()));
}
