// The dialog that opens a game: pasted, from a file, or one that was played here lately.

import { ask, latestOnly, onRefusal } from "../common/api.js";
import { $, fill } from "../common/dom.js";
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
  const read = (source) => ask("read", source, begin()).then(done, onRefusal(complain));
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
