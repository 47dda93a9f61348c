// The Print dialog, for any page: puzzles with their answer key, the board, the table and the cards, as a PDF.

import { ask, latestOnly, onRefusal } from "../common/api.js";
import { button, fill, html, icon } from "../common/dom.js";
import { remember, settings } from "../common/storage.js";
import { chosenIn, field, puzzleFields, rulesField, select } from "../puzzles/fields.js";

const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
];
const LETTER_LANDS = /-(US|CA|MX|PH)\b/;

const begin = latestOnly();

const tick = (name, words, checked) =>
  html("label", { class: "tick" }, html("input", { type: "checkbox", name, checked }), words);

function sheet(catalog, choice) {
  const count = html("input", { name: "count", type: "number", value: 10, min: 1, max: catalog.puzzles.most, required: true });
  const paper = settings.paper ?? (LETTER_LANDS.test(navigator.language) ? "letter" : "a4");
  return [
    html("div", { class: "fields" }, rulesField(catalog, choice.rules)),
    tick("puzzles", "Puzzles, with an answer key", true),
    html(
      "fieldset",
      { name: "which", class: "fields", "aria-label": "Which puzzles" },
      field("How many", count),
      puzzleFields(catalog, choice),
    ),
    tick("board", "A board to play on"),
    tick("table", "The multiplication table, in colour"),
    tick("cards", "The cards of these rules, to cut out"),
    html("div", { class: "fields" }, field("Paper", select("paper", PAPERS, paper))),
  ];
}

function request(form, facts) {
  const { puzzles, count, paper, board, table, cards } = form.elements;
  return {
    choice: chosenIn(form, facts),
    count: puzzles.checked ? count.valueAsNumber : 0,
    paper: paper.value,
    board: board.checked,
    table: table.checked,
    cards: cards.checked && !cards.disabled,
  };
}

/** `choice` is the puzzles to propose: their `rules` at least. */
export function openPrint(catalog, choice) {
  const status = html("p", { role: "status" });
  const form = html("form", { id: "print-form", class: "sheet" }, sheet(catalog, choice));
  const failed = onRefusal(({ message }) => fill(status, message));
  const { puzzles, which, rules, cards, paper } = form.elements;
  const offerCards = () =>
    ask("rules", { rules: rules.value }, begin()).then(({ deck }) => (cards.disabled = !deck), failed);
  // A link, since over plain HTTP Chrome blocks a download, but shows a PDF that is opened.
  const offer = ({ url }) => {
    const link = html("a", { class: "button", href: url, target: "_blank" }, icon("print"), "Open the PDF");
    fill(status, "It is ready to print. ", link);
    link.focus();
  };
  form.addEventListener("input", () => fill(status));
  puzzles.onchange = () => (which.disabled = !puzzles.checked);
  rules.onchange = offerCards;
  paper.onchange = () => remember("paper", paper.value);
  form.onsubmit = (event) => {
    event.preventDefault();
    fill(status, "Drawing the pages…");
    ask("print", request(form, choice.facts)).then(offer, failed);
  };
  const close = button(icon("close"), () => dialog.close(), { class: "close", "aria-label": "Close" });
  const dialog = html(
    "dialog",
    { id: "printing", "aria-labelledby": "print-title", onclose: () => dialog.remove() },
    html("header", {}, html("h2", { id: "print-title" }, "Print"), close),
    form,
    html("footer", {}, status, html("button", { class: "primary", form: form.id, autofocus: true }, "Make the PDF")),
  );
  document.body.append(dialog);
  dialog.showModal();
  offerCards();
}
