// Joins the App widget to the front page. A notebook has none, and gets a row of buttons.
export default {
  render({ model, el }) {
    const ask = (request) => model.send(request);
    if (window.cardlibFront) return model.on("msg:custom", window.cardlibFront.connect(ask));

    const notice = Object.assign(document.createElement("p"), { role: "alert" });
    const buttons = Object.entries(model.get("titles")).map(([page, title]) => {
      const button = Object.assign(document.createElement("button"), { textContent: title });
      button.className = "cl-button";
      button.onclick = () => {
        for (const each of buttons) each.ariaPressed = each == button;
        ask({ kind: "open", page, place: {} });
      };
      return button;
    });
    model.on("msg:custom", (reply) => (notice.textContent = reply.refusal ?? ""));
    el.classList.add("cardlib", "cl-row");
    el.append(...buttons, notice);
    buttons[0].click();
  },
};
