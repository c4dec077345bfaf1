// A sheet of a student's seeds, answers and tries, to hand in.
import { tr } from "../text/text.js";

/**
 * The tries at one exercise with one seed.
 * @typedef {{step: string, count: number, answer: string, right: boolean}} Tries
 */

/**
 * The tries with the one on the screen, if it is new. Once one is right, no more are counted.
 * @param {Record<string, Tries>} tries By "id@seed".
 * @param {DOMStringMap} verdict
 * @param {URLSearchParams} place
 */
export function withTry(tries, { exercise, answer, solved }, place) {
  const key = `${exercise}@${place.get("seed")}`;
  const before = tries[key];
  if (answer === undefined || before?.right || before?.answer === answer) return tries;
  const step = `${place.get("chapter")}.${place.get("step")}`;
  return { ...tries, [key]: { step, count: (before?.count ?? 0) + 1, answer, right: Boolean(solved) } };
}

/** @param {Record<string, Tries>} tries */
export function sheet(tries) {
  const order = new Intl.Collator("en", { numeric: true });
  const rows = Object.entries(tries).map(([key, { step, count, answer, right }]) => {
    const [id, seed] = key.split("@");
    const words = { step, id, seed, count, answer };
    return right
      ? tr("{step} ({id}), seed {seed}: right at try {count}, with {answer}", words)
      : tr("{step} ({id}), seed {seed}: not yet right after try {count}, with {answer}", words);
  });
  return `${[
    tr("Norm Ball Explorer: my answers, {date}", { date: new Date().toLocaleString() }),
    tr("This sheet proves nothing: it comes from the student’s own browser, and anyone can edit it."),
    "",
    ...(rows.length ? rows.sort(order.compare) : [tr("No exercise has been tried in this browser.")]),
  ].join("\n")}\n`;
}
