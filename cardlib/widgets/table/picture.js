// Keeps the picture of the table up to date, and slides its cards.

const GLIDE = 320;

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
