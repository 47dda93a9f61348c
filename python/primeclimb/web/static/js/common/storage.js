// What the browser remembers. Any of it may be blocked or full, and the page plays on regardless.

const SETTINGS = "primeclimb.settings.v1";
const GAME = "primeclimb.game.v1";
const NOTED_GAMES = 10;

const fileOf = (kept) => kept.split(":")[0];

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const storedSettings = () => attempt(() => JSON.parse(localStorage.getItem(SETTINGS)));

export const settings = {
  sound: true,
  dark: null,
  pace: "relaxed",
  odds: false,
  heat: false,
  puzzleSums: true,
  ...storedSettings(),
};

export function remember(name, value) {
  settings[name] = value;
  attempt(() => localStorage.setItem(SETTINGS, JSON.stringify({ ...storedSettings(), [name]: value })));
}

/** What each seat practised in the latest games. Version 0.1's records also rely on this for who does the sums. */
export function noteLearning({ kept, sums }, tally) {
  if (!kept || !sums.includes(true)) return;
  const others = (storedSettings()?.learning ?? []).filter(({ file }) => file !== fileOf(kept));
  remember("learning", [{ file: fileOf(kept), sums, tally }, ...others].slice(0, NOTED_GAMES));
}

export const learningIn = (kept) => storedSettings()?.learning?.find(({ file }) => file === fileOf(kept));

/** The game belongs to the tab. Without storage it goes in the tab's history entry, which outlives a reload too. */
export function saveGame(saved) {
  const stored = attempt(() => sessionStorage.setItem(GAME, JSON.stringify(saved)) ?? true);
  if (!stored || history.state) attempt(() => history.replaceState({ [GAME]: saved }, ""));
}

export const savedGame = () =>
  history.state?.[GAME] ?? attempt(() => JSON.parse(sessionStorage.getItem(GAME)));

/** Drop this tab's game, its stars and the last game's seats. The server keeps them under the player's name. */
export function forgetPlayer() {
  attempt(() => sessionStorage.removeItem(GAME));
  attempt(() => history.replaceState(null, ""));
  remember("lastGame", null);
}
