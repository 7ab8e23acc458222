// A browser shows a tool's schema to the agent but enforces none of it, so the board checks input against it here.

/**
 * The part of JSON Schema that the board uses. An object takes no key that it does not name.
 * @typedef {object} Schema
 * @property {'object' | 'array' | 'string' | 'integer'} [type]
 * @property {string} [description]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {false} [additionalProperties]
 * @property {Schema} [items]
 * @property {number} [minItems]
 * @property {number} [maxItems]
 * @property {string[]} [enum]
 * @property {number} [minLength]
 * @property {number} [maxLength]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {Schema[]} [anyOf] One value, or a list of them.
 */

/** The arguments or the connection are at fault. */
export class InvalidInput extends Error {}

/**
 * @param {Record<string, Schema>} properties
 * @param {string[]} [required]
 * @returns {Schema}
 */
export const object = (properties, required = []) => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});

/**
 * @param {number} maxLength
 * @param {string} description
 * @returns {Schema}
 */
export const text = (maxLength, description) => ({ type: 'string', minLength: 1, maxLength, description });

/**
 * Throws at the first value that does not fit, and names it.
 * @param {unknown} value
 * @param {Schema} schema
 * @param {string} [path]
 */
export function check(value, schema, path = '') {
  const { type, anyOf, minLength = 0, maxLength = Infinity, minItems = 0, maxItems = Infinity } = schema;
  const { minimum = 0, maximum = Number.MAX_SAFE_INTEGER } = schema;
  const mustBe = (/** @type {string} */ expected) => new InvalidInput(`${path || 'The input'} must be ${expected}.`);

  if (anyOf) check(value, anyOf[Array.isArray(value) ? 1 : 0], path);
  else if (schema.enum) {
    if (!schema.enum.some((name) => name === value)) throw mustBe(`one of ${schema.enum.join(', ')}`);
  } else if (type === 'string') {
    const fits = typeof value === 'string' && value.trim().length >= minLength && value.length <= maxLength;
    if (!fits) throw mustBe(`text of ${minLength} to ${maxLength} characters`);
  } else if (type === 'integer') {
    const fits = typeof value === 'number' && Number.isInteger(value) && value >= minimum && value <= maximum;
    if (!fits) throw mustBe(`a whole number from ${minimum}${schema.maximum ? ` to ${maximum}` : ''}`);
  } else if (type === 'array') {
    const fits = Array.isArray(value) && value.length >= minItems && value.length <= maxItems;
    if (!fits) throw mustBe(`a list of ${minItems} to ${maxItems} items`);
    for (const [index, item] of value.entries()) check(item, schema.items ?? {}, `${path}[${index}]`);
  } else if (typeof value !== 'object' || value === null || Array.isArray(value)) throw mustBe('an object');
  else checkKeys(value, schema, path && `${path}.`);
}

/**
 * @param {object} value
 * @param {Schema} schema
 * @param {string} prefix
 */
function checkKeys(value, { properties = {}, required = [] }, prefix) {
  const given = new Map(Object.entries(value).filter(([, field]) => field !== undefined));
  const unknown = [...given.keys()].find((key) => !Object.hasOwn(properties, key));
  if (unknown !== undefined) throw new InvalidInput(`${prefix}${unknown.slice(0, 60)} is not a known field.`);
  const missing = required.find((key) => !given.has(key));
  if (missing) throw new InvalidInput(`${prefix}${missing} is required.`);
  for (const [key, field] of given) check(field, properties[key], prefix + key);
}
