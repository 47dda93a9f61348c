// The unfinished games that the server has kept, to carry on with.

import { ask, latestOnly, onRefusal } from "../common/api.js";
import { $, button, fill, html, icon } from "../common/dom.js";
import { counted } from "../common/words.js";

const begin = latestOnly();
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function keptRow({ kept, names, title, turns, played }, pick) {
  const about = `${title}, ${counted(turns, "turn")}, ${when.format(new Date(played))}`;
  return button([icon("play"), names.join(" and "), html("small", {}, about)], () => pick(kept));
}

/** `playing` is the kept game that is on the table already, and `resume` gets the one that is picked. */
export function showRecent(playing, resume) {
  const show = ({ games }) => {
    const others = games.filter(({ kept }) => kept !== playing);
    fill($("recent").firstElementChild, `Carry on with a game (${others.length} unfinished)`);
    fill($("recent").lastElementChild, others.map((game) => keptRow(game, resume)));
    $("recent").hidden = others.length === 0;
  };
  // With no server, the rest of the dialog says so.
  ask("recent", {}, begin()).then(
    show,
    onRefusal(() => show({ games: [] })),
  );
}
