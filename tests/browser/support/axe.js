import assert from 'node:assert/strict';
import axe from 'axe-core';

/** Fails with each violation that axe-core finds in the element, or in the whole page. */
export async function assertAccessible(page, selector) {
  await page.evaluate(axe.source);
  const violations = await page.evaluate(async (selector) => {
    const root = selector ? document.querySelector(selector).shadowRoot : document;
    // Contrast is measured on colours at rest.
    for (const animation of root.getAnimations()) animation.cancel();
    const results = await window.axe.run(selector ?? document);
    return results.violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
  }, selector);
  assert.deepEqual(violations, []);
}
