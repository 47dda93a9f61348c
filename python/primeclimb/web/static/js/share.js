// The address of a shared table, large enough for a class to read or scan.

import { $, fill, html } from "./common/dom.js";
import { startPage } from "./common/page.js";

function invitation([first, ...others]) {
  return [
    html("p", {}, "Join the same network, then scan the code or type the address."),
    html("img", { src: "api/code.svg", alt: "A QR code of the address below" }),
    html("strong", {}, first),
    others.map((address) => html("small", {}, `On another network: ${address}`)),
  ];
}

startPage(({ shared }) =>
  fill($("invitation"), shared ? invitation(shared) : "This table is not shared. Run “primeclimb web --share”."),
);
