// Changing the tab's address. Safari throws after 100 changes in ten seconds, as when an arrow key is held.

const RETRY_MS = 1000;

let retry;

/** Replace the address and its state, or do so a little later if the browser refuses now. */
export function replaceAddress(state, url) {
  clearTimeout(retry);
  try {
    history.replaceState(state, "", url);
  } catch {
    retry = setTimeout(() => replaceAddress(state, url), RETRY_MS);
  }
}
