/** @import { Change } from '../../common/wire/types.js' */

/** A value that changes twice within this changes by itself. The first change is held back that long. */
export const HOLD_MS = 2500;
/** So does one that changes three times, each within this of the last. A clock's minutes do. */
const MEMORY_MS = 90_000;
const RESTLESS = '(keeps changing)';

/** Tells the changes that a page makes by itself, as a clock does, so that each tick is not a new revision. */
export class Restlessness {
  /** @type {Map<string, {before: string, after: string, times: number[], isRestless: boolean}>} */
  #seen = new Map();
  #isFirst = true;

  /** After an edit, a difference is the edit's. */
  forgive() {
    for (const [property, { isRestless }] of this.#seen) if (!isRestless) this.#seen.delete(property);
    this.#isFirst = true;
  }

  /**
   * @param {Change[]} changes
   * @returns {Change[] | null} The same, with a steady value for each that keeps changing. Null while that is unclear.
   */
  calm(changes, now = Date.now()) {
    for (const property of new Set([...this.#seen.keys(), ...changes.map((change) => change.property)])) {
      const own = changes.filter((change) => change.property === property);
      this.#note(property, own, now);
    }
    this.#isFirst = false;
    const all = [...this.#seen];
    const isUnclear = all.some(([, { times, isRestless }]) => !isRestless && now - (times.at(-1) ?? 0) < HOLD_MS);
    if (isUnclear) return null;
    const restless = all.filter(([, { isRestless }]) => isRestless);
    const steady = changes.filter(({ property }) => !this.#seen.get(property)?.isRestless);
    return [...steady, ...restless.map(([property, { before }]) => ({ property, before, after: RESTLESS }))];
  }

  /**
   * @param {string} property
   * @param {Change[]} changes None while it is as it was picked.
   * @param {number} now
   */
  #note(property, changes, now) {
    const after = changes.map((change) => change.after).join();
    const known = this.#seen.get(property) ?? { before: changes[0].before, after: '', times: [], isRestless: false };
    this.#seen.set(property, known);
    const last = known.times.at(-1) ?? 0;
    if (now - last > MEMORY_MS) Object.assign(known, { times: [], isRestless: false });
    if (after !== known.after && !this.#isFirst) {
      known.times = [...known.times.slice(-2), now];
      known.isRestless ||= known.times.length === 3 || now - last < HOLD_MS;
    }
    known.after = after;
  }
}
