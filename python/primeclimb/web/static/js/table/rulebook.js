// The rules, in the server's words.

import { ask, latestOnly, onRefusal } from "../common/api.js";
import { $, fill, html } from "../common/dom.js";

const begin = latestOnly();

function showBook({ summary, sections }) {
  const paragraph = ({ text, changed }) =>
    html("p", { class: changed && "changed" }, changed && html("b", { class: "tag" }, "House rule"), text);
  const section = ({ heading, paragraphs }) => [html("h3", {}, heading), paragraphs.map(paragraph)];
  fill($("rulebook-text"), html("p", { class: "lead" }, summary), sections.map(section));
}

export function openRulebook({ presets, credits }, current) {
  const choice = $("rulebook-choice");
  const show = () =>
    ask("rulebook", { rules: choice.value }, begin()).then(
      showBook,
      onRefusal(({ message }) => fill($("rulebook-text"), html("p", { role: "alert" }, message))),
    );
  const option = ({ rules, title }) => html("option", { value: rules }, title);
  fill(choice, [{ rules: current, title: "This game" }, ...presets].map(option)).onchange = show;
  fill($("credits"), credits);
  fill($("rulebook-text"));
  show();
  $("rulebook").showModal();
}
