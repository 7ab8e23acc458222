// Edits the lines that were given as certain, and looks whether each element that they were given for takes the new value.
import { setTimeout as pause } from 'node:timers/promises';
import { propertyOf } from './written.js';

const [HASTE_MS, PATIENCE_MS, STALL_MS] = [3000, 12_000, 60_000];
const STATES = ['hover', 'focus', 'active'];
const KEYWORDS =
  `"edited" cursive inline-grid column center end relative hidden scroll oblique lowercase overline clip wrap
  nowrap size none normal`.split(/\s+/);

/** Runs in the page: the longhands of a property, and the first of the values that it takes. */
function tryValues([property, values]) {
  const { style } = document.createElement('div');
  style.setProperty(property, 'initial');
  return { longhands: [...style], value: values.find((one) => CSS.supports(property, one)) };
}

/** Runs in the page: the styles of what an entry is about, before layout where the browser gives those. */
function stylesOf(element, { on = '', token, longhands }) {
  for (const animation of document.getAnimations()) animation.cancel();
  const parent = element.assignedSlot ?? element.parentElement ?? element.getRootNode().host;
  const inner = [...element.querySelectorAll('*')];
  // A token may serve any of the entries, and does not say which.
  const subjects = token ? [element, parent, ...inner] : ({ parent: [parent], child: inner }[on] ?? [element]);
  return subjects.flatMap((subject) => {
    const style = getComputedStyle(subject, on.startsWith('::') ? on : null);
    const names = longhands ?? [...style].filter((name) => !name.startsWith('--'));
    const read = (name) => (on.startsWith('::') ? style.getPropertyValue(name) : subject.computedStyleMap().get(name));
    return names.map((name) => String(read(name)));
  });
}

/**
 * What takes a line's place, and what its elements must then show. Numbers are those of this edit alone. The effect of a
 * token or of `@apply` cannot be foretold, so any change counts, and nothing else is edited with them.
 */
async function planEdit(project, page, claims, serial) {
  const [{ file, line, text, token }] = claims;
  const edit = { file, line, text, claims, shows: '' };
  const [length, colour] = [`${31 + serial}px`, `rgb(1, 2, ${serial % 256})`];
  if (text.startsWith('@apply')) return { ...edit, replacement: '@apply isolate' };
  if (token && /^\d+ \d+%/.test(text)) return { ...edit, replacement: '10 20% 30%' };
  if (token) return { ...edit, replacement: /^#|surface/.test(text) ? colour : length };

  const numbers = [length, colour, `0 0 ${length}`, `0.${11 + 10 * serial}`, String(101 + serial)];
  const values = [...numbers, ...KEYWORDS.filter((word) => !text.includes(word))];
  const property = propertyOf(text);
  const isBorder = /^(border(-(top|right|bottom|left))?|outline)$/.test(property);
  const { longhands, value } = await page.evaluate(tryValues, [
    property,
    isBorder ? [`${length} solid ${colour}`] : values,
  ]);
  if (!value) throw new Error(`No other value is known for "${text}"`);

  const written = project.read(file).split('\n')[line - 1];
  const isInObject = /\.jsx?$/.test(file) ? !written.includes(`${text};`) : written.includes(`{ ${text} }"`);
  const isImportant = text.includes('!important');
  const declaration = `${text.split(':')[0]}: ${isInObject ? `'${value}'` : value}${isImportant ? ' !important' : ''}`;
  const replacement = text.startsWith('style:') ? text.replace(/=.*/, `="${value}"`) : declaration;
  // Another rule may take a border's width or its colour, and leave the rest to this one.
  return { ...edit, replacement, longhands, shows: isBorder ? [length, colour] : value.replace('0 0 ', '') };
}

/** Edits that set different properties can be made together. */
function inRounds(edits) {
  const rounds = [];
  const clash = (a, b) => !a.longhands || !b.longhands || a.longhands.some((name) => b.longhands.includes(name));
  for (const edit of edits) {
    const round = rounds.find((others) => !others.some((other) => clash(edit, other)));
    if (round) round.push(edit);
    else rounds.push([edit]);
  }
  return rounds;
}

export class Editor {
  /** `reload` shows the page afresh, and gives the sampled elements. */
  constructor(project, page, chromium, reload) {
    Object.assign(this, { project, page, chromium, reload });
  }

  /** Takes the claims for each line, and gives those that its edit did not bear out. */
  async refuted(claimsByLine) {
    const edits = [];
    for (const claims of claimsByLine) edits.push(await planEdit(this.project, this.page, claims, edits.length));
    const before = await this.#observe(edits);
    const refuted = [];
    for (const round of inRounds(edits)) {
      const left = await this.#try(round, before, round.length > 1 ? HASTE_MS : PATIENCE_MS);
      if (round.length === 1) refuted.push(...left);
      // One edit may have undone another, as a container's width does a query. So these are tried alone.
      const doubted = round.filter(({ claims }) => round.length > 1 && claims.some((claim) => left.includes(claim)));
      for (const edit of doubted) refuted.push(...(await this.#try([edit], before, PATIENCE_MS)));
    }
    return refuted;
  }

  async #try(round, before, patience) {
    const originals = new Map(round.map(({ file }) => [file, this.project.read(file)]));
    for (const edit of round) this.#make(edit);
    const left = await this.#unfulfilled(round, before, patience);
    for (const [file, text] of originals) this.project.write(file, text);
    return left;
  }

  #make({ file, line, text, replacement }) {
    const lines = this.project.read(file).split('\n');
    lines[line - 1] = lines[line - 1].replace(text, replacement);
    this.project.write(file, lines.join('\n'));
  }

  /** A dev server takes a moment to notice an edit. */
  async #unfulfilled(round, before, patience) {
    for (const deadline = Date.now() + patience; ; ) {
      await pause(200);
      const now = await this.#observe(round);
      const took = (claim, shows) =>
        now
          .get(claim)
          .some((value, at) => value !== before.get(claim)[at] && [shows].flat().some((one) => value.includes(one)));
      const left = round.flatMap(({ claims, shows }) => claims.filter((claim) => !took(claim, shows)));
      if (!left.length || Date.now() > deadline) return left;
    }
  }

  /** The dev server reloads the page too, and a read that this crosses fails or is never answered. */
  async #observe(edits, triesLeft = 3) {
    const stall = pause(STALL_MS, null, { ref: false }).then(() => Promise.reject(new Error('The page is silent')));
    try {
      return await Promise.race([this.#readAfresh(edits), stall]);
    } catch (error) {
      if (!triesLeft) throw error;
      return this.#observe(edits, triesLeft - 1);
    }
  }

  async #readAfresh(edits) {
    const elements = await this.reload();
    const observed = new Map();
    for (const { claims, longhands } of edits) {
      const read = async (claim) => observed.set(claim, await this.#read(elements[claim.index], claim, longhands));
      const hasState = (claim) => STATES.some((state) => claim.when?.includes(state));
      await Promise.all(claims.filter((claim) => !hasState(claim)).map(read));
      for (const claim of claims.filter(hasState)) await read(claim);
    }
    return observed;
  }

  async #read(element, { on, token, when = '' }, longhands) {
    const states = STATES.filter((state) => when.includes(state));
    if (states.length)
      await this.chromium.force(element, states.includes('focus') ? [...states, 'focus-visible'] : states);
    const styles = await element.evaluate(stylesOf, { on, token, longhands });
    if (states.length) await this.chromium.force(element, []);
    return styles;
  }
}
