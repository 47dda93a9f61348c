// The table of pupils, and the dialog for one of them: their sheet, their name, and whose games are whose.

import { ask, onRefusal } from "../common/api.js";
import { $, button, fill, html } from "../common/dom.js";
import { counted, percent } from "../common/words.js";

const KINDS_IN_A_ROW = 3;

const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

function when(text) {
  if (!text) return "";
  const time = new Date(text);
  return (day.format(time) === day.format(new Date()) ? clock : day).format(time);
}

const nameOf = ({ name }) => name || "No name";
const rightAtOnce = ({ tried, right }) => (tried ? `${percent(right / tried)} (${right})` : "");
const isNamesake = (one, other) => one.name.toLowerCase() === other.name.toLowerCase();

function missedKinds({ kinds }) {
  const missed = kinds.filter((kind) => kind.missed > 0);
  const named = missed.slice(0, KINDS_IN_A_ROW).map(({ kind, missed, tried }) => `${kind} (${missed} of ${tried})`);
  const more = missed.length - named.length;
  return named.join(", ") + (more ? `, and ${more} more` : "");
}

const figures = (pupil) => [
  pupil.tried,
  rightAtOnce(pupil),
  missedKinds(pupil),
  pupil.puzzles_solved,
  when(pupil.last_active),
];

function report(pupil) {
  const { tried, right, kinds, practise, puzzles_tried, puzzles_solved } = pupil;
  const heading = (words) => html("th", { scope: "col" }, words);
  const row = ({ kind, tried, missed }) =>
    html("tr", {}, html("th", { scope: "row" }, kind), html("td", {}, tried), html("td", {}, tried - missed));
  const sums = tried ? `${counted(tried, "sum")} tried, and ${right} right at the first try.` : "No sums tried.";
  const puzzles = puzzles_tried > 0 && ` ${counted(puzzles_solved, "puzzle")} solved, of ${puzzles_tried} tried.`;
  return [
    html("p", {}, `${$("period").selectedOptions[0].text}: `, sums, puzzles),
    tried > 0 &&
      html(
        "table",
        {},
        html("thead", {}, html("tr", {}, ["Kind of sum", "Tried", "Right at the first try"].map(heading))),
        html("tbody", {}, kinds.map(row)),
      ),
    practise.length > 0 && [
      html("h3", {}, "Sums to practise"),
      html("ul", { class: "practise" }, practise.map((sum) => html("li", {}, `${sum} =`))),
    ],
  ];
}

export class Roster {
  #pupils = [];
  #folders = [];
  /** The id of the pupil or folder whose dialog is open. */
  #opened = null;

  /** `refresh` asks the server for the pupils again, and `complain` shows why something was refused. */
  constructor(catalog, refresh, complain) {
    this.refresh = refresh;
    $("rename").elements.name.maxLength = catalog.limits.name;
    $("details").onclose = () => (this.#opened = null);
    $("print-sheet").onclick = () => print();
    $("rename").onsubmit = (event) => {
      event.preventDefault();
      this.#change("rename", { name: $("rename").elements.name.value });
    };
    $("give").onsubmit = (event) => {
      event.preventDefault();
      const { to } = $("give").elements;
      const question = `Give all of this to ${to.selectedOptions[0].text}? It cannot be separated again.`;
      if (confirm(question)) this.#change("give", { to: to.value });
    };
    $("delete").onclick = () => {
      const here = this.#pupils.find(({ id }) => id === this.#opened)?.here;
      const what = here ? "Their sums and puzzles go for good. Saved games stay." : "Their games and progress go for good.";
      if (confirm(`Delete ${$("details-title").textContent}? ${what}`)) this.#change("delete", {});
    };
    $("delete-class").onclick = () => {
      const question = "Delete every pupil who played on another device, with their games and progress, for good?";
      if (confirm(question)) ask("teacher/delete-class", {}).then(() => this.#reload(), complain);
    };
    this.#askFolders();
  }

  show(pupils) {
    // The names are left in place while only figures change, so that no tap or focus is lost.
    const names = (list) => JSON.stringify(list.map(({ id, name }) => [id, name]));
    const same = names(pupils) === names(this.#pupils);
    this.#pupils = pupils;
    if (!same) fill($("rows"), pupils.map((pupil) => this.#row(pupil)));
    for (const [row, pupil] of pupils.entries())
      for (const [column, text] of figures(pupil).entries()) fill($("rows").rows[row].cells[column + 1], text);
    const opened = pupils.find(({ id }) => id === this.#opened);
    if (opened) this.#showReport(opened);
    this.#showParts();
  }

  #showParts() {
    const nobody = this.#pupils.length === 0;
    $("pupils").hidden = false;
    $("nobody").hidden = !nobody;
    $("scroller").hidden = $("csv").hidden = nobody;
    $("unclaimed").hidden = this.#folders.length === 0;
    $("delete-class").hidden = this.#pupils.every(({ here }) => here) && this.#folders.length === 0;
  }

  #row(pupil) {
    const name = button(html("bdi", {}, nameOf(pupil)), () => this.#openPupil(pupil.id));
    const tagged = pupil.here && this.#pupils.some(({ here }) => !here);
    const heading = html("th", { scope: "row" }, name, tagged && html("span", { class: "tag" }, "this computer"));
    return html("tr", {}, heading, figures(pupil).map(() => html("td")));
  }

  #askFolders() {
    const offer = (folder) => {
      const title = `${folder.names.join(", ") || "No name"}: ${counted(folder.games, "game")}`;
      const about = `Played at ${folder.id}, most lately on ${day.format(new Date(folder.played))}.`;
      return button(title, () => {
        fill($("report"), html("p", {}, about));
        this.#open(folder.id, title, folder.names);
      });
    };
    const show = ({ folders }) => {
      this.#folders = folders;
      fill($("unclaimed").lastElementChild, folders.map(offer));
      this.#showParts();
    };
    ask("teacher/unclaimed", {}).then(show, onRefusal(() => {})); // the overview reports the same trouble
  }

  #showReport(pupil) {
    fill($("report"), report(pupil));
    fill($("paper"), html("h1", {}, nameOf(pupil)), html("p", {}, `Prime Climb, ${day.format(new Date())}`), report(pupil));
  }

  #openPupil(id) {
    const pupil = this.#pupils.find((each) => each.id === id);
    this.#showReport(pupil);
    $("rename").elements.name.value = pupil.name;
    this.#open(pupil.id, nameOf(pupil), [pupil.name]);
  }

  /** Open the dialog. Another pupil who has one of these `names` is proposed as the one to give to. */
  #open(id, title, names) {
    this.#opened = id;
    const others = this.#pupils.filter((pupil) => pupil.id !== id);
    const likeliest = others.findLast((pupil) => names.some((name) => isNamesake(pupil, { name })));
    const option = (pupil) => {
      const about = [pupil.here && "this computer", pupil.last_active && `active ${when(pupil.last_active)}`];
      const words = [nameOf(pupil), ...about].filter(Boolean).join(", ");
      return html("option", { value: pupil.id, selected: pupil === likeliest }, words);
    };
    fill($("give").elements.to, html("option", { value: "" }, "Choose a pupil"), others.map(option));
    $("give").hidden = others.length === 0;
    $("rename").hidden = $("print-sheet").hidden = others.length === this.#pupils.length;
    fill($("details-title"), title);
    fill($("details-error"));
    $("details").showModal();
  }

  #change(what, details) {
    const done = () => {
      $("details").close();
      this.#reload();
    };
    const refused = onRefusal(({ message }) => fill($("details-error"), message));
    ask(`teacher/${what}`, { id: this.#opened, ...details }).then(done, refused);
  }

  #reload() {
    this.#askFolders();
    this.refresh();
  }
}
