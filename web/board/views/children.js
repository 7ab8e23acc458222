/**
 * Gives a parent these children, moving as few as it can: a node that is moved loses its focus and its scroll position.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let place = parent.firstElementChild;
  for (const child of children) {
    if (child === place) place = child.nextElementSibling;
    else parent.insertBefore(child, place);
  }
}
