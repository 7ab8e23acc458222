/** @import { Client } from '../../common/wire/client.js' */
/** @import { NewAnnotation, QualityCheck } from '../../common/wire/types.js' */
/** @import { Options } from '../shell/options.js' */
/** @import { Subject } from './quality-gate.js' */
import { qualityVerdict } from '../../common/review/quality.js';
import { note } from '../../common/ui/controls.js';
import { fill, h } from '../../common/ui/dom.js';
import { pause } from '../shell/waiting.js';
import { attachCheck, checkQuality } from './quality-gate.js';

/** A slower quality gate does not hold the comment up; its verdict follows. */
const GATE_WAIT_MS = 3000;

/**
 * @typedef {object} Parcel
 * @property {string} id
 * @property {Subject} subject
 * @property {'draft' | 'pending'} status
 * @property {boolean} isToCheck Whether its words have to stand by themselves.
 * @property {(annotation: NewAnnotation) => Promise<boolean>} store Answers false if the person has left meanwhile.
 */

/** A comment's way out of the composer, past the project's quality gate. */
export class Sending {
  /** What the gate says. */
  element = h('div', { class: 'stack', 'aria-live': 'polite' });
  /** @type {{comment: string, check: QualityCheck} | null} The verdict that the person has seen. */
  #checked = null;
  #parts;
  #onRewrite;

  /**
   * @param {{client: Client, options: Options}} parts
   * @param {(rewrite: string) => void} onRewrite The person takes the gate's wording.
   */
  constructor(parts, onRewrite) {
    this.#parts = parts;
    this.#onRewrite = onRewrite;
  }

  /** @param {Parcel} parcel Stored, unless the gate objects to words that it sees for the first time. */
  async send({ id, subject, status, isToCheck, store }) {
    const { client, options } = this.#parts;
    const { comment } = subject;
    let qualityCheck = this.#checked?.comment === comment ? this.#checked.check : undefined;
    const gate = !qualityCheck && isToCheck && options.qualityGate;
    const checking = gate ? checkQuality(gate, subject) : null;
    if (checking) {
      fill(this.element, note('Checking the comment…'));
      qualityCheck = (await Promise.race([checking, pause(GATE_WAIT_MS)])) || undefined;
      if (qualityCheck && qualityCheck.score !== 'clear') return this.#showVerdict(comment, qualityCheck);
    }
    const isStored = await store({ ...subject, status, qualityCheck, timestamp: Date.now() });
    if (isStored && checking && !qualityCheck) attachCheck(client, id, comment, checking);
  }

  /**
   * @param {string} comment
   * @param {QualityCheck} check
   */
  #showVerdict(comment, check) {
    this.#checked = { comment, check };
    const useRewrite = (/** @type {string} */ rewrite, /** @type {QualityCheck} */ refined) => {
      this.#checked = { comment: rewrite.trim(), check: refined };
      this.#onRewrite(rewrite);
      fill(this.element);
    };
    fill(this.element, qualityVerdict(check, useRewrite), note('Improve it, or send it again as it is.'));
  }
}
