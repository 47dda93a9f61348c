// The row of tabs, of which one sheet shows at a time.

import { $ } from "../common/dom.js";

const tabs = [...document.querySelectorAll("[role=tab]")];

export function showTab(sheet) {
  for (const tab of tabs) {
    const chosen = tab.id === `tab-${sheet}`;
    Object.assign(tab, { ariaSelected: String(chosen), tabIndex: chosen ? 0 : -1 });
    $(tab.getAttribute("aria-controls")).hidden = !chosen;
  }
  $("sheets").dispatchEvent(new Event("turned"));
}

for (const tab of tabs) {
  tab.onclick = () => showTab(tab.getAttribute("aria-controls"));
  tab.onkeydown = ({ key }) => {
    const shown = tabs.filter(({ hidden }) => !hidden);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && shown.at((shown.indexOf(tab) + step) % shown.length);
    next?.click();
    next?.focus();
  };
}
