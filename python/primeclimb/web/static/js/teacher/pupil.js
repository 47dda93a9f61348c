// Asking who is using this browser, so that their sums, puzzles and games are kept under their name.

import { ask, onRefusal } from "../common/api.js";
import { button, fill, html } from "../common/dom.js";
import { forgetPlayer } from "../common/storage.js";

/** Show the question. The promise says whether a name was given. */
function showDialog(catalog) {
  const box = html("input", { maxlength: catalog.limits.name, required: true, pattern: ".*\\S.*", autocomplete: "off" });
  const trouble = html("p", { role: "alert" });
  const form = html("form", { id: "name-form", class: "sheet fields" }, html("label", {}, "Your name", box));
  const dialog = html(
    "dialog",
    { id: "name-dialog", "aria-labelledby": "name-title" },
    html("header", {}, html("h2", { id: "name-title" }, "Who is playing?")),
    form,
    html("footer", {}, trouble, html("button", { class: "primary", form: form.id }, "That's me")),
  );
  dialog.style.width = "min(100vw - 1rem, 22rem)";
  form.style.gridTemplateColumns = "minmax(0, 1fr)";
  form.onsubmit = (event) => {
    event.preventDefault();
    const accept = ({ pupil }) => {
      catalog.pupil = pupil;
      dialog.close("named");
    };
    ask("name", { name: box.value }).then(accept, onRefusal(({ message }) => fill(trouble, message)));
  };
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "named");
    };
  });
}

/** On a shared server, ask a pupil who has given no name yet. It sets `catalog.pupil`. */
export async function askName(catalog) {
  if (catalog.shared && catalog.known && !catalog.teacher && !catalog.pupil) await showDialog(catalog);
}

/** A button for the next child who picks up this device. They start afresh, without the last one's game. */
export function nameButton(catalog) {
  const change = async () => {
    const before = catalog.pupil;
    if (!(await showDialog(catalog))) return;
    if (before && before.toLowerCase() !== catalog.pupil?.toLowerCase()) forgetPlayer();
    location.reload();
  };
  const label = catalog.pupil ? `Not ${catalog.pupil}?` : "Who is playing?";
  return button(label, change, { id: "change-name", hidden: !catalog.known });
}
