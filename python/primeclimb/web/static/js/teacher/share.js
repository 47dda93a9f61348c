// The address of a shared server, large enough for a class to read or scan.

import { $, fill, html } from "../common/dom.js";
import { startPage } from "../common/page.js";

function invitation([first, ...others]) {
  return [
    html("p", {}, "Join the same network, then scan the code or type the address. You get a game of your own."),
    html("img", { src: "api/code.svg", alt: "A QR code of the address below" }),
    html("strong", {}, first),
    others.map((address) => html("small", {}, `On another network: ${address}`)),
  ];
}

startPage(({ shared, teacher }) => {
  fill($("invitation"), shared ? invitation(shared) : "This game is not shared. Run “primeclimb web --share”.");
  if (shared && teacher) fill($("back"), "Back to the teacher's page").href = teacher;
});
