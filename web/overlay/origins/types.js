/**
 * What the page records of an element's styles, for the server to find in the files.
 * @typedef {object} Cascade
 * @property {SheetName[]} sheets
 * @property {RecordedRule[]} rules
 * @property {RecordedRule[]} tokens The rules that define the custom properties which those use.
 * @property {RecordedRule[]} containerRules Those that draw the nearest box around the element.
 * @property {RecordedRule[]} containerTokens
 * @property {string[]} utilities The element's classes that look generated.
 */

/**
 * @typedef {object} SheetName
 * @property {'file' | 'link' | 'element' | 'script' | 'attribute'} kind A file that the dev server names, an address,
 *   a nameless sheet, one that a CSS-in-JS library fills, or a `style` attribute.
 * @property {string} [name]
 * @property {string} [library]
 */

/**
 * @typedef {object} RecordedRule
 * @property {number} sheet
 * @property {string} selector Without what build tools add. `&` stands for the class of a CSS-in-JS library.
 * @property {Record<string, string>} won The declarations that win, as the browser spells them.
 * @property {Record<string, string[]>} [only] The longhands of those that win in part.
 * @property {Record<string, [number, number]>} [twins] Where several rules of the sheet have this selector and
 *   property: which of them this is, from 0, and how many there are.
 * @property {string[]} [rest] Its other properties. Absent when they are many.
 * @property {string[]} [queries] The media and container queries around it.
 * @property {string} [scoped] Set when a tool made the selector local: the name of the CSS module, or empty.
 * @property {string} [on]
 * @property {string} [when]
 * @property {number} [matches]
 * @property {string} [stamp] Of the element that it styles, where the selector says nothing.
 * @property {string[]} [parts] Of a library's components, such as `MuiCard-root`.
 * @property {string[]} [sx] The keys of the `sx` props that reached that element.
 * @property {string} [library]
 * @property {boolean} [guessed] For a token: the browser did not tell that it is used.
 * @property {boolean} [unsure] A sheet that cannot be read may override it.
 */

/**
 * What stands around a rule.
 * @typedef {object} Setting
 * @property {CSSStyleSheet | null} sheet Null for a `style` attribute.
 * @property {number[]} layer The place of its layer among its siblings, at each level.
 * @property {boolean} inUtilities
 * @property {boolean} active Whether its media and feature queries hold.
 * @property {string[]} media Those of its sheet.
 * @property {string[]} queries
 * @property {string[]} containers
 * @property {{start: string | null, end: string | null} | null} scope
 * @property {string} selector With its parents' selectors in place of `&`.
 * @property {boolean} plausible Whether that selector may match any of the elements in question.
 */

/** @typedef {Setting & {rule: CSSRule | null, style: CSSStyleDeclaration, order: number}} StyleRule */

/**
 * A rule that applies to an element.
 * @typedef {object} Match
 * @property {StyleRule} rule
 * @property {Element} element
 * @property {string} selector The one of its list that matched.
 * @property {string} pseudo Such as `::before`, or empty.
 * @property {string[]} states In which it matches. The empty one is at rest.
 * @property {number} specificity
 * @property {number} depth How many shadow roots further in than the element the rule stands.
 * @property {number} distance From the element to the root of its `@scope`.
 */

/**
 * @typedef {object} Winner
 * @property {Match} match
 * @property {string} longhand As the rule names it, which may be a logical name.
 * @property {boolean} important
 */

/**
 * A winner that is worth recording.
 * @typedef {Winner & {on: string, state: string, shownBy: Element, unsure?: boolean, guessed?: boolean}} Finding
 */

export {};
