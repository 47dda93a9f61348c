// A set of puzzles is named in the address, so that a class can share it and a reload goes on with it.

const PARTS = ["seed", "rules", "level", "kind", "facts"];

/** The link to a `choice` of puzzles, perhaps at a `number` after the first. */
export function puzzleLink(choice, number = 1) {
  const given = PARTS.filter((part) => choice[part]).map((part) => [part, choice[part]]);
  return `puzzles.html#${new URLSearchParams(number > 1 ? [...given, ["number", number]] : given)}`;
}

/** What is no number is passed on as it was typed, for the server to refuse by name. */
export function addressed(usualRules) {
  const parts = new URLSearchParams(location.hash.slice(1));
  const text = (part) => parts.get(part)?.trim() || null;
  const whole = (part) => (/^\d{1,9}$/.test(text(part)) ? Number(text(part)) : text(part));
  const choice = Object.fromEntries(PARTS.map((part) => [part, text(part)]));
  return {
    choice: { ...choice, rules: choice.rules ?? usualRules, level: whole("level") },
    number: whole("number") ?? 1,
  };
}
