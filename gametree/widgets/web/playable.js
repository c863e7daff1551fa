// Plays a game from the table that Python worked out (see playable.py). No move is chosen here.

function render({ model, el }) {
  const sides = '<div class="gt-sides"><div></div><div class="gt-wide"><p class="gt-say" role="status"></p></div></div>';
  const { root, one, all } = mount({ model, el }, "panel", model.get("bar") + sides);
  const past = [{ robo: model.get("robo"), you: model.get("you"), at: 0 }]; // `at` is a row of the table
  const now = () => past.at(-1);
  const row = () => model.get("tables")[now().robo][now().you][now().at];

  function show() {
    one(".gt-sides > div").innerHTML = row().board.map((piece) => model.get("pieces")[piece]).join("");
    one(".gt-say").textContent = row().say;
    one("[data-do=undo]").setAttribute("aria-disabled", past.length === 1);
    for (const button of all("[aria-pressed]"))
      button.setAttribute("aria-pressed", now()[button.dataset.do] === JSON.parse(button.dataset.is)[0]);
  }

  function press({ dataset }) {
    const [value] = JSON.parse(dataset.is);
    const next = row().onward[`${dataset.do} ${value}`];
    if (next !== undefined) past.push({ ...now(), at: next });
    else if (dataset.do === "undo") past.pop();
    else if (dataset.do === "restart" && now().at) past.push({ ...now(), at: 0 });
    else if (dataset.do in now() && now()[dataset.do] !== value) past.push({ ...now(), [dataset.do]: value, at: 0 });
    show();
    all("button").find((button) => button.dataset.do === dataset.do && button.dataset.is === dataset.is)?.focus();
  }

  listen(root, press, () => false);
  show();
}
