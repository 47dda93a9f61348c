// Choosing a game's record from the device, with the page's `#open-record` button and `#record-file` input.

import { $ } from "../common/dom.js";

const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/** `take` gets the file's bytes in base64. */
export function chooseFile({ limits }, take, complain) {
  const input = $("record-file");
  $("open-record").onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    if (file.size > limits.file) complain({ message: "That file is too large to be a game record." });
    else await base64(file).then(take, complain);
    input.value = "";
  };
}
