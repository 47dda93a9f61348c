// The dialog that opens a game: pasted, from a file, or one that was played here lately.

import { ask, latestOnly, onRefusal } from "../common/api.js";
import { $, button, fill, html } from "../common/dom.js";
import { rulesField } from "../puzzles/fields.js";
import { chooseFile } from "../setup/file.js";
import { keptRow } from "../setup/recent.js";

const begin = latestOnly();
const complain = ({ message }) => fill($("setup-error"), message);

/** `take` gets a game's `record`, or a position's `state`. */
export function connectOpener(catalog, take) {
  const done = (found) => {
    $("opener").close();
    take(found);
  };
  const askRules = (source, question) => {
    const choice = rulesField(catalog, catalog.boxed);
    const again = () => read({ ...source, rules: choice.querySelector("select").value });
    fill($("setup-error"), question, html("span", { class: "fields" }, choice, button("Use these rules", again)));
    choice.querySelector("select").focus();
  };
  const read = (source) =>
    ask("read", source, begin()).then(
      (found) => (found.needs_rules ? askRules(source, found.needs_rules) : done(found)),
      onRefusal(complain),
    );
  const list = ({ games }) => {
    fill(
      $("recent").lastElementChild,
      games.map((game) => keptRow(game, (kept) => read({ kept }))),
    );
    $("recent").hidden = games.length === 0;
  };
  $("open-game").onclick = () => {
    fill($("setup-error"));
    $("opener").showModal();
    ask("recent", { finished: null }).then(list, onRefusal(complain));
  };
  $("paste").onsubmit = (event) => {
    event.preventDefault();
    read({ text: $("pasted").value });
  };
  chooseFile(catalog, (data) => read({ data }), complain);
}
