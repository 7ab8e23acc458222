// What `Remarq.init` takes. Only the type checker reads this file.

/** @import { Fingerprint } from '../../common/wire/fingerprint.js' */
/** @import { QualityCheck } from '../../common/wire/types.js' */

/**
 * @typedef {object} Options
 * @property {'auto' | 'light' | 'dark'} theme
 * @property {'bottom-right' | 'bottom-left' | 'top-right' | 'top-left'} position
 * @property {boolean} shortcuts Whether Alt+A toggles picking.
 * @property {boolean} submitFlow Whether Enter saves a draft.
 * @property {boolean} [pictures] False allows none. True switches them on for a team too.
 * @property {string} dataAttribute The attribute with which a project names its elements.
 * @property {(name: string) => boolean} classFilter Whether a class may identify an element.
 * @property {{check: (input: QualityInput) => Promise<QualityCheck>}} [qualityGate]
 */

/**
 * @typedef {{comment: string, route: string, viewport: {width: number, height: number}, fingerprint: Fingerprint}}
 *   QualityInput
 */

export {};
