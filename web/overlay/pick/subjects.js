/** @import { Fingerprint } from '../../common/wire/fingerprint.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Options } from '../shell/options.js' */
/** @import { Picked } from './picker.js' */
import { keepPointerOff } from '../evidence/rest.js';
import { surveyOf } from '../evidence/survey.js';
import { appearanceOf } from '../fingerprint/appearance.js';
import { capture } from '../fingerprint/capture.js';
import { pageBoxOf } from '../fingerprint/page.js';
import { Reader } from '../fingerprint/reader.js';
import { currentHold } from '../hold/hold.js';
import { readCascade } from '../origins/read.js';
import { drawerOf } from '../runtime/drawer.js';
import { readFramework, readTrail } from '../runtime/facts.js';
import { afterPaint } from '../shell/frames.js';
import { setTrialAside } from '../shell/trial-guard.js';
import { Target } from '../track/target.js';
import { spacingOf } from './spacing.js';

const MOST_ELEMENTS = 20;

/** The elements that a comment being written is about. It keeps the first one's fingerprint, and its `also`, current. */
export class Subjects {
  #layer;
  #options;
  /** @type {Promise<unknown>[]} */
  #frameworkReads = [];

  /**
   * @param {Layer} layer
   * @param {Options} options
   * @param {Fingerprint} fingerprint
   * @param {Element | null} element Null after a reload, when it has to be found again.
   */
  constructor(layer, options, fingerprint, element) {
    this.#layer = layer;
    this.#options = options;
    this.fingerprint = fingerprint;
    this.targets = [new Target(fingerprint, element), ...(fingerprint.also ?? []).map((other) => new Target(other))];
    if (element) this.#addFrameworkFacts(fingerprint, element);
  }

  /** @param {Picked} picked Taken out again if it is in already. */
  toggle({ element, point }) {
    const putBack = setTrialAside();
    const index = this.targets.findIndex((target) => target.element === element);
    if (index > 0) this.targets.splice(index, 1);
    else if (index < 0 && this.targets.length < MOST_ELEMENTS) {
      const fingerprint = { ...capture(element, point, new Reader(this.#options)), page: undefined };
      this.targets.push(new Target(fingerprint, element));
      this.#addFrameworkFacts(fingerprint, element);
    }
    const others = this.targets.slice(1).map((target) => target.fingerprint);
    this.fingerprint.also = others.length ? others : undefined;
    this.#measureTogether();
    this.#reachCommonContainer();
    Promise.all(this.#frameworkReads).finally(putBack);
  }

  #reachCommonContainer() {
    const [{ element, fingerprint }, ...others] = this.targets;
    const companions = others.flatMap((other) => other.element ?? []);
    if (!element) return;
    const reads = Promise.all([readTrail(element, companions), ...this.#frameworkReads]);
    this.#frameworkReads.push(reads.then(([trail]) => Object.assign(fingerprint, { trail })));
  }

  /** Distances between boxes hold only if nothing scrolled or moved between their measurements. */
  #measureTogether() {
    for (const target of this.targets) {
      if (target.element && target.measure()) target.fingerprint.pageBox = pageBoxOf(target.element);
    }
  }

  /** @param {boolean} wanted */
  recordSpacing(wanted) {
    for (const { element, fingerprint } of this.targets) {
      if (!wanted) fingerprint.spacing = undefined;
      else if (element) fingerprint.spacing ??= spacingOf(element);
    }
  }

  /**
   * Resolves when the fingerprints hold all that they will.
   * @param {() => void} [whileAtRest] Called while the pointer is kept off the elements.
   */
  complete(whileAtRest) {
    return Promise.all([...this.#frameworkReads, this.#readAtRest(whileAtRest)]);
  }

  /**
   * @param {Fingerprint} fingerprint
   * @param {Element} element
   */
  #addFrameworkFacts(fingerprint, element) {
    fingerprint.drawnBy = drawerOf(element);
    this.#frameworkReads.push(readFramework(element).then((facts) => Object.assign(fingerprint, facts)));
    this.#frameworkReads.push(readTrail(element, []).then((trail) => Object.assign(fingerprint, { trail })));
    // Once the composer is on the screen, since a large page has many rules.
    const painted = afterPaint();
    this.#frameworkReads.push(painted.then(() => Object.assign(fingerprint, { cascade: readCascade(element) })));
    this.#frameworkReads.push(
      painted
        .then(() => Object.assign(fingerprint, { survey: fingerprint.survey ?? surveyOf(element) }))
        .catch(notePartial),
    );
  }

  /**
   * At the pick an element is under the pointer, and its hover styles would later pass for a change. So the styles are
   * read again with the pointer off it.
   * @param {() => void} [whileAtRest]
   */
  async #readAtRest(whileAtRest) {
    const putBack = setTrialAside();
    const shown = this.targets.filter((target) => target.measure());
    const letBack = await keepPointerOff(
      this.#layer,
      shown.flatMap(({ element }) => element ?? []),
    );
    try {
      const record = () => {
        for (const target of shown) {
          try {
            recordAtRest(target);
          } catch (error) {
            // It stays as it was picked, under the pointer.
            target.fingerprint.pointer = 'over';
            notePartial(error);
          }
        }
      };
      const hold = currentHold();
      if (hold) hold.without(record);
      else record();
      if (this.targets.every((target) => target.measure())) this.#measureTogether();
      whileAtRest?.();
    } finally {
      letBack();
      putBack();
    }
  }
}

/** @param {unknown} error A page can redefine anything, and the person must still be able to send. */
const notePartial = (error) => console.error('remarq could read only part of that element.', error);

/** @param {Target} target */
function recordAtRest(target) {
  const { element, fingerprint } = target;
  const loss = element && currentHold()?.lossOf(element);
  if (loss) return void Object.assign(fingerprint, loss);
  // It shows only under the pointer, so it stays as it was picked.
  if (!element || !target.measure() || element.matches(':hover')) {
    fingerprint.pointer = 'over';
    return;
  }
  const looks = () => JSON.stringify([fingerprint.styles, fingerprint.otherStyles, fingerprint.survey?.digests]);
  const [picked, wasSurveyed] = [looks(), Boolean(fingerprint.survey)];
  Object.assign(fingerprint, appearanceOf(element), { survey: surveyOf(element) });
  if (wasSurveyed && looks() !== picked) fingerprint.pointer = 'away';
}
