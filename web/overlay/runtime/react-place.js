// Where React's development build says that a tag is written.
/** @import { Fiber, Place } from './types.js' */
import { originalPlace, scriptAt } from './source-map.js';

const FRAME = /(?:^\s*at (?:.*? \()?|^[^@]*@)(.+):(\d+):(\d+)\)?$/;
const ESBUILD_JSX = '/* @__PURE__ */ jsxDEV(';

/** @type {WeakMap<Error, ReturnType<typeof callerIn>>} A pick asks about the same components at every level. */
const calls = new WeakMap();

/**
 * The call that made a fiber's element, when the app's code did. React 19 keeps its stack.
 * @param {Fiber} fiber
 * @returns {Required<Omit<Place, 'id' | 'view'>> | null} In the served script.
 */
function callOf(fiber) {
  // A fiber's own stack is from its first render.
  const siblings = [fiber.return?.memoizedProps?.children].flat(2);
  const latest = siblings.find((sibling) => sibling?.props && sibling.props === fiber.memoizedProps);
  return callIn(latest?._debugStack ?? fiber._debugStack ?? fiber.debugStack);
}

/** @param {Error | undefined} error */
function callIn(error) {
  if (!error) return null;
  if (!calls.has(error)) calls.set(error, callerIn(error.stack ?? ''));
  return calls.get(error) ?? null;
}

/** @param {string} stack Its first frame is React's own. */
function callerIn(stack) {
  const [, caller] = stack.split('\n', 4).filter((line) => FRAME.test(line));
  const [, script, line, column] = FRAME.exec(caller) ?? [];
  if (!script || /node_modules|<anonymous>/.test(script)) return null;
  return { file: script, line: Number(line), column: Number(column) - 1 };
}

/**
 * The same for all that one tag of the app draws, and empty for a library's.
 * @param {Fiber} fiber
 */
export function signatureOf(fiber) {
  const { fileName, lineNumber, columnNumber } = fiber._debugSource ?? {};
  if (fileName) return fileName.includes('node_modules') ? '' : `${fileName}:${lineNumber}:${columnNumber}`;
  const call = callIn(fiber._debugStack ?? fiber.debugStack);
  // A query tells updates of a script apart, and calls of a server component.
  return call ? `${call.file.replace(/\?.*/, '')}:${call.line}:${call.column}` : '';
}

/**
 * @param {Fiber} fiber
 * @returns {Promise<Place | null>}
 */
export async function placeOf(fiber) {
  if (fiber._debugSource) return placeInReact18(fiber._debugSource);
  const call = callOf(fiber);
  return call && originalPlace(call.file, call.line, call.column);
}

/**
 * Under Vite, esbuild counts in text to which the React plugin has added lines. It maps each such note to its element.
 * @param {{fileName: string, lineNumber: number, columnNumber: number}} note
 * @returns {Promise<Place>}
 */
async function placeInReact18({ fileName, lineNumber, columnNumber }) {
  const noted = { file: fileName, line: lineNumber, column: columnNumber - 1 };
  const client = /** @type {HTMLScriptElement | null} */ (document.querySelector('script[src$="/@vite/client"]'));
  if (!client) return noted;
  const address = new URL(`../@fs/${fileName.replace(/^\//, '')}`, client.src).href;
  const { code = '' } = await scriptAt(address);
  if (!code.includes(ESBUILD_JSX)) return noted;
  const at = code.search(new RegExp(`lineNumber: ${lineNumber},\\s*columnNumber: ${columnNumber}\\b`));
  if (at < 0) return { file: fileName };
  const before = code.slice(0, at).split('\n');
  return { ...(await originalPlace(address, before.length, at - code.lastIndexOf('\n', at) - 1)), file: fileName };
}
