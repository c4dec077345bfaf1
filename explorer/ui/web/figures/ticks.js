// Where an axis has its ticks, and what they say. The settings have Plotly's names.

/**
 * @typedef {object} AxisLayout
 * @property {number[]} range In decades, on a log axis.
 * @property {string} [type]
 * @property {number} nticks The most that are wanted.
 * @property {number} [dtick] The step between ticks, in place of a round one.
 */
/** @typedef {{value: number, words: string, power?: string}} Tick `power` is written raised. */

/**
 * @param {AxisLayout} axis
 * @param {number} length In pixels. A short axis has fewer ticks.
 * @param {(tick: Tick) => number} extent How many pixels along the axis a tick's label takes.
 * @returns {Tick[]}
 */
export function ticks({ range, type, nticks, dtick }, length, extent) {
  const [low, high] = range.toSorted((a, b) => a - b);
  if (!Number.isFinite(high - low) || high === low) return [];
  if (type === "log" && multiples(1, low, high).length < 2) return withinDecades(low, high);
  let step = dtick ?? roundAbove((high - low) / nticks);
  for (;;) {
    const places = multiples(step, low, high);
    const found = type === "log" ? decades(places) : evenly(places, step);
    const room = (length * step) / (high - low);
    const wider = type === "log" ? step + 1 : roundAbove(step * 1.01);
    if (found.every((tick) => extent(tick) <= room) || multiples(wider, low, high).length < 2) return found;
    step = wider;
  }
}

/** The first of 1, 2, 5, 10, 20… times a power of ten that is no smaller. @param {number} size */
function roundAbove(size) {
  const decade = 10 ** Math.floor(Math.log10(size));
  return decade * ([1, 2, 5].find((factor) => factor * decade >= size * (1 - 1e-9)) ?? 10);
}

/** @type {(step: number, low: number, high: number) => number[]} */
function multiples(step, low, high) {
  const first = Math.ceil(low / step - 1e-6);
  const length = Math.floor(high / step + 1e-6) - first + 1;
  return Array.from({ length }, (_, i) => (first + i) * step + 0);
}

/** @type {(powers: number[]) => Tick[]} */
function decades(powers) {
  const plain = powers.every((power) => Math.abs(power) < 5);
  return powers.map((power) => {
    const value = Number(`1e${power}`);
    return plain ? { value, words: signed(value) } : { value, words: "10", power: signed(power) };
  });
}

/** For an axis too short for two powers of ten. @type {(low: number, high: number) => Tick[]} */
function withinDecades(low, high) {
  const factors = high - low > 1 ? [1, 3] : [1, 2, 5];
  return multiples(1, low - 1, high)
    .flatMap((power) => factors.map((factor) => Number(`${factor}e${power}`)))
    .filter((value) => low <= Math.log10(value) && Math.log10(value) <= high)
    .flatMap((value) => evenly([value], value));
}

/** @type {(values: number[], step: number) => Tick[]} */
function evenly(values, step) {
  const largest = Math.max(...values.map(Math.abs));
  const power = Math.floor(Math.log10(largest) + 1e-9);
  // Enough digits to tell neighbours apart, and none of the rounding's.
  const digits = Math.min(Math.max(power - Math.floor(Math.log10(step)) + 2, 2), 16);
  const scaled = (/** @type {number} */ value, unit = 1) => signed(+(value / unit).toPrecision(digits));
  return values.map((value) => {
    if (value === 0) return { value, words: "0" };
    if (power >= -4 && power < 4) return { value, words: scaled(value) };
    const suffix = ["", "k", "M", "B"][Math.floor(power / 3)];
    if (suffix) return { value, words: scaled(value, 1000 ** Math.floor(power / 3)) + suffix };
    return { value, words: `${scaled(value, 10 ** power)}×10`, power: signed(power) };
  });
}

/** @param {number} value */
const signed = (value) => `${value}`.replace("-", "−");
