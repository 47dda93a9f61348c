// A set of puzzles is named in the address, so that a class can share it and a reload goes on with it.

const PARTS = ["seed", "rules", "level", "kind", "facts"];

/** The link to a `choice` of puzzles, perhaps at a `number` after the first. */
export function puzzleLink(choice, number = 1) {
  const given = PARTS.filter((part) => choice[part]).map((part) => [part, choice[part]]);
  return `puzzles.html#${new URLSearchParams(number > 1 ? [...given, ["number", number]] : given)}`;
}

/** The `choice` and `number` that the address names, or else the teacher's `lesson`, and any `trouble` with it. */
export function addressed({ rules: usualRules, most }, lesson) {
  if (lesson && location.hash.length <= 1) return { choice: { ...lesson, rules: lesson.rules ?? usualRules }, number: 1 };
  const parts = new URLSearchParams(location.hash.slice(1));
  const text = (part) => parts.get(part)?.trim() || null;
  const odd = ["seed", "level", "number"].find((part) => !/^-?\d{1,39}$/.test(text(part) ?? 0));
  const choice = Object.fromEntries(PARTS.map((part) => [part, text(part)]));
  return {
    choice: { ...choice, rules: choice.rules ?? usualRules, level: choice.level && Number(choice.level) },
    number: Math.min(Math.max(Number(text("number")), 1), most),
    trouble: odd && `In the address, the ${odd} must be a whole number, not “${text(odd).slice(0, 40)}”.`,
  };
}
