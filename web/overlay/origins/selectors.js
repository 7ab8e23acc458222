// Reads selectors as the browser spells them.

/** The pseudo-classes that hold in each state. */
export const STATES = {
  '': [],
  hover: ['hover'],
  focus: ['focus', 'focus-visible', 'focus-within'],
  active: ['hover', 'active'],
};

const ESCAPE = String.raw`\\(?:[\da-f]{1,6} ?|.)`;
const STRING = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
const NAME = String.raw`(?:[\w\u0080-\uffff-]|${ESCAPE})+`;
const LITERAL = `${ESCAPE}|${STRING}`;
const PUNCTUATION = new RegExp(String.raw`${LITERAL}|[()[\]{},;]`, 'gi');
const STATE = new RegExp(String.raw`${LITERAL}|:(hover|active|focus(?:-visible|-within)?)(?![\w-])`, 'gi');
const NESTING = new RegExp(`${LITERAL}|&`, 'gi');
const CLASS = new RegExp(String.raw`${STRING}|\.(${NAME})`, 'gi');
const PART = String.raw`\[(?:${LITERAL}|[^\]])*\]|(?:[.#]|::?)?${NAME}\(?|[(),+~> ]`;
const PARTS = new RegExp(PART, 'gi');
const LEADING_CLASS = /^\.[\w-]+(?=$|[ .:[][^,+~]*$)/;
const [ID_WEIGHT, CLASS_WEIGHT] = [1e6, 1e3];

/**
 * Splits at a mark that stands outside brackets and strings.
 * @param {string} text
 */
export function split(text, mark = ',') {
  const pieces = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of text.includes(mark) ? text.matchAll(PUNCTUATION) : []) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth--;
    else if (token === mark && !depth) {
      pieces.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return [...pieces, text.slice(start)].map((piece) => piece.trim()).filter(Boolean);
}

/** @param {Element[]} elements */
export function namesOf(elements) {
  const names = elements.flatMap((one) => [`#${one.id}`, ...[...one.classList].map((name) => `.${name}`)]);
  return new Set(names.map((name) => name.toLowerCase()));
}

/**
 * A quick test that spares nearly all rules of a large page the browser's slower one.
 * @param {string} list
 * @param {Pick<Set<string>, 'has'>} names Each `.class` and `#id` of the elements in question and their ancestors, in lower case.
 */
export function mayMatch(list, names) {
  // Most selectors are one of a kind, and begin with a class.
  const start = LEADING_CLASS.exec(list)?.[0];
  if (start && !names.has(start.toLowerCase())) return false;

  let [depth, ancestorFails, compoundFails] = [0, false, false];
  let combinator = '';
  for (const part of list.match(PARTS) ?? []) {
    const first = part[0];
    if (first === ')') depth--;
    else if (depth) depth += Number(part.endsWith('('));
    else if (first === ',') {
      if (!ancestorFails && !compoundFails) return true;
      [ancestorFails, compoundFails, combinator] = [false, false, ''];
    } else if (' >+~'.includes(first)) combinator += first;
    else {
      if (combinator) {
        // A sibling is not among the names.
        ancestorFails ||= compoundFails && !/[+~]/.test(combinator);
        [compoundFails, combinator] = [false, ''];
      }
      if (first === '.' || first === '#') compoundFails ||= !names.has(unescaped(part).toLowerCase());
      else if (part.endsWith('(')) depth++;
    }
  }
  // What is left open ends in `*` or `&`.
  return !ancestorFails && (!compoundFails || /[+~]/.test(combinator));
}

/**
 * @param {string} selector One of a list.
 * @returns {number}
 */
export function specificity(selector) {
  let [total, skipTo] = [0, 0];
  for (const { 0: part, index } of selector.matchAll(PARTS)) {
    if (index < skipTo || ' >+~(),'.includes(part)) continue;
    if (part.endsWith('(')) {
      const inner = argumentAt(selector, index + part.length);
      skipTo = index + part.length + inner.length;
      total += functionWeight(part, inner);
    } else if (part[0] === '#') total += ID_WEIGHT;
    else total += /^(?:[.[]|:(?!:))/.test(part) ? CLASS_WEIGHT : 1;
  }
  return total;
}

/**
 * @param {string} opening
 * @param {string} inner
 */
function functionWeight(opening, inner) {
  const heaviest = (list = '') => Math.max(0, ...split(list).map(specificity));
  if (opening === ':where(') return 0;
  if (/^:(?:is|not|has)\($/.test(opening)) return heaviest(inner);
  if (opening.startsWith(':nth-')) return CLASS_WEIGHT + heaviest(inner.split(' of ')[1]);
  if (opening.startsWith(':host')) return CLASS_WEIGHT + heaviest(inner);
  if (opening === '::slotted(') return 1 + heaviest(inner);
  return opening.startsWith('::') ? 1 : CLASS_WEIGHT;
}

/**
 * What stands between a bracket and its partner.
 * @param {string} text
 * @param {number} start Just after the bracket.
 */
export function argumentAt(text, start) {
  const rest = text.slice(start);
  let depth = 1;
  for (const { 0: token, index } of rest.matchAll(PUNCTUATION)) {
    depth += Number(token === '(') - Number(token === ')');
    if (!depth) return rest.slice(0, index);
  }
  return rest;
}

/**
 * The selector as it would match in a state, wherever the pointer and the focus really are.
 * @param {string} selector
 * @param {string} state
 */
export function inState(selector, state) {
  /** @type {string[]} */
  const holding = STATES[/** @type {keyof typeof STATES} */ (state)];
  return selector.replace(STATE, (text, name) => (name ? (holding.includes(name) ? ':is(*)' : ':not(*)') : text));
}

/**
 * @param {string} list
 * @param {string} parent
 */
export const nestedIn = (list, parent) => list.replace(NESTING, (text) => (text === '&' ? parent : text));

/**
 * @param {string} selector
 * @returns {[string, string]} What selects the element, and the pseudo-element at its end.
 */
export function splitPseudo(selector) {
  // Nesting puts a parent's pseudo-element in brackets.
  const wrapped = /^:is\((.*::[\w-]+)\)$/.exec(selector)?.[1];
  const [, base = selector, pseudo = ''] = /^(.*?)(::[\w-]+)$/.exec(wrapped ?? selector) ?? [];
  return [withSubject(base), pseudo];
}

/** @param {string} start Of a selector, which may end in a combinator. */
export const withSubject = (start) => (/(?:^|[ >+~])$/.test(start) ? `${start}*` : start);

/**
 * @param {string} selector
 * @param {(name: string, text: string) => string} rewrite Gets each class's name, and its text with the dot.
 */
export const mapClasses = (selector, rewrite) =>
  selector.replace(CLASS, (text, name) => (name ? rewrite(unescaped(name), text) : text));

/** @param {string} selector */
export const classesIn = (selector) =>
  [...selector.matchAll(CLASS)].flatMap(([, name]) => (name ? unescaped(name) : []));

/** @param {string} name */
function unescaped(name) {
  if (!name.includes('\\')) return name;
  return name.replace(/\\(?:([\da-f]{1,6}) ?|(.))/gi, (_, code, plain) => plain ?? String.fromCodePoint(+`0x${code}`));
}

/**
 * @param {Element} element
 * @param {string} selector
 */
export function isMatch(element, selector) {
  try {
    return element.matches(selector);
  } catch {
    // A sheet may hold selectors that only sheets can, such as those of scroll bars.
    return false;
  }
}

/**
 * @param {ParentNode} top
 * @param {string} selector
 */
export function selectFrom(top, selector) {
  try {
    return [...top.querySelectorAll(selector)];
  } catch {
    return [];
  }
}
