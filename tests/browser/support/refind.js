// These run in the page, on the overlay's own modules.

/** A fingerprint for each element that has a `data-truth`. */
export async function captureAll({ base, stamped }) {
  const [{ capture }, { Reader }] = await Promise.all(
    ['capture', 'reader'].map((name) => import(`${base}/overlay/fingerprint/${name}.js`)),
  );
  if (!stamped) for (const element of document.querySelectorAll('*')) element.removeAttribute('data-remarq-source');
  const reader = new Reader({ dataAttribute: 'data-annotate', classFilter: () => true });
  return [...document.querySelectorAll('[data-truth]')].map((element) => ({
    truth: element.dataset.truth,
    fingerprint: capture(element, { x: 0, y: 0 }, reader),
  }));
}

/** For each fingerprint: `refound`, `wrong`, `detached` although its element exists, or rightly `gone`. */
export async function locateAll({ base, captured }) {
  const [{ locate }, { Reader }] = await Promise.all(
    ['locate', 'reader'].map((name) => import(`${base}/overlay/fingerprint/${name}.js`)),
  );
  const reader = new Reader({ dataAttribute: 'data-annotate', classFilter: () => true });
  return captured.map(({ truth, fingerprint }) => {
    const [found, right] = [locate(fingerprint, reader), document.querySelector(`[data-truth="${truth}"]`)];
    if (found) return { truth, outcome: found === right ? 'refound' : 'wrong' };
    return { truth, outcome: right ? 'detached' : 'gone' };
  });
}
