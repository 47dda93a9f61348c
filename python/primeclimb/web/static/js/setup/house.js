// The House rules panel. The server sends each control with the rules that it leads to, so this knows none.

import { $, button, fill, html, icon } from "../common/dom.js";

function setting({ name, question, answers }, change) {
  const option = ({ words, rules, chosen }) => html("option", { value: rules, selected: chosen }, words);
  const onchange = ({ target }) => change({ rules: target.value });
  return html("label", {}, question, html("select", { id: `house-${name}`, onchange }, answers.map(option)));
}

function boxed({ name, title, text, kept, rules }, change) {
  const box = html("input", { id: `card-${name}`, type: "checkbox", checked: kept });
  box.onchange = () => change({ rules });
  return html("label", { class: "tick", title: text }, box, title);
}

function written({ title, rules }, change) {
  return button([title, icon("close")], () => change({ rules }), { "aria-label": `Rub out ${title}` });
}

function blankWriter(families, write) {
  const kind = html(
    "select",
    { id: "blank-kind", "aria-label": "What the blank card does" },
    families.map(({ family, words }) => html("option", { value: family }, words)),
  );
  // It belongs to no form, so that a number left half typed cannot hold up Start.
  const number = html("input", { id: "blank-number", type: "number", form: "none", required: true });
  const limit = () => {
    const { least, most } = families[kind.selectedIndex];
    const value = Math.min(Math.max(number.value || 20, least), most);
    Object.assign(number, { min: least, max: most, value, ariaLabel: `Its number, from ${least} to ${most}` });
  };
  const add = () => number.reportValidity() && write(`${kind.value}-${number.valueAsNumber}`);
  kind.onchange = limit;
  number.onkeydown = ({ key }) => key === "Enter" && add();
  limit();
  return html("div", { class: "writer" }, kind, number, button("Add the card", add, { id: "blank-add" }));
}

function deck({ rules, cards, blanks, families }, change) {
  const section = (legend, ...controls) => html("fieldset", {}, html("legend", {}, legend), html("div", {}, controls));
  return [
    section(
      "Cards in the deck",
      cards.map((card) => boxed(card, change)),
    ),
    section(
      "The blank cards",
      blanks.map((blank) => written(blank, change)),
      families.length > 0 && blankWriter(families, (blank) => change({ rules, blank })),
    ),
  ];
}

/** `change` gets the request for other rules. */
export function showHouseRules(game, change) {
  const focused = $("house-panel").contains(document.activeElement) && document.activeElement;
  const settings = game.settings.map((each) => setting(each, change));
  fill($("house-panel"), html("div", { class: "settings" }, settings), game.cards.length > 0 && deck(game, change));
  if (focused) ($(focused.id) ?? $("blank-add") ?? $("house-panel").querySelector("fieldset button"))?.focus();
}
