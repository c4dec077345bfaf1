// Carries one tab's change to a talk over what another tab has done to it since.
//
// Scenes have no names, so those of two versions are paired by what they hold.

/** @import { Scene } from "../core/protocol.js" */

/** @typedef {{title: string, scenes: Scene[]}} Talk */

/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
// In the order of the talk file, so that equal scenes are equal text.
const FIELDS = /** @type {const} */ (["link", "title", "caption", "notes", "sweep", "hide_answer"]);

/**
 * For each scene of `before`, its place in `after`, or −1 if it has gone.
 * @param {Scene[]} before
 * @param {Scene[]} after
 */
export function paired(before, after) {
  const pairs = before.flatMap((scene, from) =>
    after.map((other, to) => {
      const equal = FIELDS.filter((field) => same(scene[field], other[field]));
      const shared = equal.filter((field) => scene[field]).length;
      const whole = equal.length === FIELDS.length;
      // A scene of words that has only a title shares nothing with itself once that is retyped.
      const inPlace = from === to && before.length === after.length && equal.includes("link");
      return { from, to, likeness: whole ? 2 * FIELDS.length : shared + Number(inPlace) / 2 };
    }),
  );
  pairs.sort((a, b) => b.likeness - a.likeness || Math.abs(a.from - a.to) - Math.abs(b.from - b.to));
  const places = before.map(() => -1);
  for (const { from, to, likeness } of pairs) {
    if (likeness && places[from] < 0 && !places.includes(to)) places[from] = to;
  }
  return places;
}

/**
 * `theirs`, with the change from `base` to `ours` made to it. Where both changed one thing, theirs
 * stays, and so does a scene that they have edited and we have deleted.
 * @param {Talk} base
 * @param {Talk} ours
 * @param {Talk} theirs
 * @returns {Talk}
 */
export function merged(base, ours, theirs) {
  const [inOurs, inTheirs] = [ours, theirs].map(({ scenes }) => paired(base.scenes, scenes));
  /** Each scene, with its place in ours. */
  let rows = theirs.scenes.flatMap((scene, place) => {
    const from = inTheirs.indexOf(place);
    if (from < 0) return [{ scene, place: -1 }];
    const [old, own] = [base.scenes[from], ours.scenes[inOurs[from]]];
    if (!own) return same(scene, old) ? [] : [{ scene, place: -1 }];
    const fields = FIELDS.map((field) => [field, same(scene[field], old[field]) ? own[field] : scene[field]]);
    return [{ scene: /** @type {Scene} */ (Object.fromEntries(fields)), place: inOurs[from] }];
  });
  const kept = inOurs.filter((place) => place >= 0);
  if (kept.some((place, index) => place < kept[index - 1])) {
    const reordered = rows.filter(({ place }) => place >= 0).sort((a, b) => a.place - b.place);
    rows = rows.map((row) => (row.place < 0 ? row : (reordered.shift() ?? row)));
  }
  ours.scenes.forEach((scene, place) => {
    if (inOurs.includes(place)) return;
    rows.splice(rows.findLastIndex((row) => row.place >= 0 && row.place < place) + 1, 0, { scene, place });
  });
  return { ...theirs, title: theirs.title === base.title ? ours.title : theirs.title, scenes: rows.map(({ scene }) => scene) };
}
