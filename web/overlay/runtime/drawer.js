/** @import { Fingerprint } from '../../common/wire/fingerprint.js' */
import { inspect } from './inspect.js';

/** Libraries also make names such as `styled.div` and `ForwardRef(Card)`, which tell a person nothing. */
const NAME = /^[A-Z][\w.-]{0,63}$/;

/**
 * The component by which a person knows an element: the app's own that holds it, or the library's that the app uses.
 * @param {Element} element
 * @returns {Fingerprint['drawnBy']}
 */
export function drawerOf(element) {
  try {
    const inspection = inspect(element);
    if (!inspection) return undefined;
    const owner = inspection.isOwn ? inspection.owners[0] : inspection.owners.find(({ isOwn }) => isOwn);
    const name = owner ? owner.name : inspection.isOwn && inspection.writerName;
    if (!name || !NAME.test(name)) return undefined;
    const outer = element.parentElement && inspect(element.parentElement);
    return { name, isWhole: owner !== undefined && !outer?.around().some(({ key }) => key === owner.key) };
  } catch {
    // A framework's internals may not be as expected, and a name is never worth a failed pick.
    return undefined;
  }
}
