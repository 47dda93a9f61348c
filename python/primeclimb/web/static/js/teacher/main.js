// The teacher's page: it asks the server how the class is doing every few seconds, and shows the answer.

import { ask, latestOnly, onRefusal } from "../common/api.js";
import { $, fill, html } from "../common/dom.js";
import { showNotice } from "../common/notice.js";
import { startPage } from "../common/page.js";
import { connectLesson } from "./lesson.js";
import { Roster } from "./roster.js";

const REFRESH_MS = 2000;

const begin = latestOnly();
const complain = onRefusal(({ message }) => showNotice(message, { OK: () => {} }));
const shown = new Map();

/** Redraw a part only when its data has changed, so that focus and open lists are left alone. */
function ifChanged(draw, data) {
  const text = JSON.stringify(data);
  if (shown.get(draw) !== text) draw(data);
  shown.set(draw, text);
}

function showWarnings(warnings) {
  fill($("warnings"), warnings.map((words) => html("p", {}, words)));
}

function showAddress({ addresses: [address], hosts }) {
  fill($("address"), address);
  // The address in the query makes the browser fetch the code again when that changes.
  $("code").src = `api/code.svg?${new URLSearchParams({ address })}`;
  fill($("host"), hosts.map((host) => html("option", {}, host)));
  $("other-hosts").hidden = hosts.length < 2;
  $("joining").hidden = false;
}

function connectKeys(refresh) {
  $("host").onchange = () => ask("teacher/host", { host: $("host").value }).then(refresh, complain);
  $("renew").onclick = () => {
    if (!confirm("Renew the keys? The pupils' address and yours both change. Names and games are kept.")) return;
    ask("teacher/renew", {}).then(({ teacher_key }) => location.assign(`../${teacher_key}/`), complain);
  };
  $("own-address").ontoggle = () => {
    const show = ({ address }) => fill($("own-address").lastElementChild, `Keep this from pupils: ${address}`);
    if ($("own-address").open) ask("teacher/address", {}).then(show, complain);
  };
  $("lock").hidden = false;
  $("lock").onclick = () => ask("teacher/lock", {}).then(() => location.reload(), complain);
}

startPage((catalog) => {
  if (catalog.shared) document.title = `${fill($("title"), "Teacher's page").textContent} · Prime Climb`;
  if (!catalog.teacher)
    return showWarnings(["This page is locked. Open the teacher's address, which “primeclimb web --share” printed."]);

  const roster = new Roster(catalog, refresh, complain);
  const showPupils = ({ pupils }) => roster.show(pupils);
  let timer;

  function refresh() {
    clearTimeout(timer);
    const period = { days: Number($("period").value) || null };
    $("csv").href = `api/teacher/progress.csv?${new URLSearchParams({ request: JSON.stringify(period) })}`;
    const asked = performance.now();
    const show = ({ warnings, sharing, pupils }) => {
      ifChanged(showWarnings, warnings);
      if (sharing) ifChanged(showAddress, sharing);
      ifChanged(showPupils, { pupils, period });
      // A whole year takes the server a while to add up, and the pupils' games come first.
      timer = setTimeout(refresh, Math.min(REFRESH_MS + 4 * (performance.now() - asked), 5 * REFRESH_MS));
    };
    const wait = ({ status, message }) => {
      ifChanged(showWarnings, [status ? message : "The server is not answering, so these figures are not live."]);
      timer = setTimeout(refresh, REFRESH_MS);
    };
    ask("teacher/overview", period, begin()).then(show, onRefusal(wait));
  }

  $("period").value = catalog.shared ? "1" : "";
  $("period").onchange = refresh;
  if (catalog.shared) {
    connectLesson(catalog);
    connectKeys(refresh);
  }
  refresh();
});
