// The form that sets the lesson: the rules, the rival, who does the sums, and a set of puzzles.

import { ask, latestOnly, onRefusal } from "../common/api.js";
import { $, button, fill, html } from "../common/dom.js";
import { chosenIn, field, puzzleFields, rulesField, select } from "../puzzles/fields.js";

const begin = latestOnly();
const complain = onRefusal(({ message }) => fill($("lesson-now"), message));

const tick = (name, words, checked) =>
  html("label", { class: "tick" }, html("input", { type: "checkbox", name, checked }), words);

function inWords({ rules, sums, puzzles }, form) {
  if (!rules) return "None is set, so pupils choose their own game.";
  const [game, rival] = [form.elements.rules, form.elements.rival].map((list) => list.selectedOptions[0].text);
  const set = puzzles ? ` Puzzles opens set ${puzzles.seed}.` : "";
  return `New game offers pupils ${game} against ${rival}, ${sums ? "doing" : "without"} the sums.${set}`;
}

function draw(catalog, lesson) {
  const form = $("lesson-form");
  const [firstGame] = catalog.games;
  const rules = lesson.rules ?? firstGame.rules;
  const rivals = catalog.bots.map(({ name, title }) => [name, title === name ? name : `${title} (${name})`]);
  const send = (wanted) => ask("teacher/lesson", wanted).then((reply) => draw(catalog, reply.lesson), complain);
  fill(
    form,
    html(
      "div",
      { class: "fields" },
      rulesField(catalog, rules, rules),
      field("Rival", select("rival", rivals, lesson.rival ?? firstGame.opponent)),
    ),
    tick("sums", "Pupils do the sums", lesson.sums ?? true),
    tick("puzzles", "Give everyone the same puzzles", Boolean(lesson.puzzles)),
    html(
      "fieldset",
      { name: "which", class: "fields", "aria-label": "Which puzzles", hidden: !lesson.puzzles },
      puzzleFields(catalog, lesson.puzzles ?? {}),
    ),
    html(
      "div",
      { class: "row" },
      html("button", { class: "primary" }, "Set the lesson"),
      lesson.rules && button("Let pupils choose", () => send({})),
    ),
  );
  fill($("lesson-now"), inWords(lesson, form));

  const { rules: game, rival, sums, puzzles, which } = form.elements;
  const offerRivals = ({ bots }) => {
    for (const option of rival.options) option.disabled = !bots[2].includes(option.value);
    if (rival.selectedOptions[0].disabled) rival.value = firstGame.opponent;
  };
  game.onchange = () => ask("rules", { rules: game.value }, begin()).then(offerRivals, complain);
  game.onchange();
  puzzles.onchange = () => (which.hidden = !puzzles.checked);
  form.onsubmit = (event) => {
    event.preventDefault();
    send({ rules: game.value, rival: rival.value, sums: sums.checked, puzzles: puzzles.checked ? chosenIn(form) : null });
  };
}

export function connectLesson(catalog) {
  const { rules, opponent, sums, puzzles } = catalog.defaults;
  draw(catalog, { rules, rival: opponent, sums, puzzles });
  $("lesson").hidden = false;
}
