// What Chromium's own tools say of an element's cascade.

const SIDES = { 'inline-start': 'left', 'inline-end': 'right', 'block-start': 'top', 'block-end': 'bottom' };

/** For left-to-right pages. */
const physical = (name) =>
  name.replace(/(?:inset-)?((?:inline|block)-(?:start|end))/, (_, side) => SIDES[side]).replace('inline-size', 'width');

/** Runs in the page. */
function expand(_, property) {
  const { style } = document.createElement('div');
  style.setProperty(property, 'initial');
  return [...style].map((name) => ({ name }));
}

export class Chromium {
  #sheets = new Map();

  static async of(page) {
    const chromium = Object.assign(new Chromium(), { session: await page.context().newCDPSession(page) });
    chromium.session.on('CSS.styleSheetAdded', ({ header }) => chromium.#sheets.set(header.styleSheetId, header));
    await chromium.session.send('DOM.enable');
    await chromium.session.send('CSS.enable');
    return chromium;
  }

  /** `element` is a handle. */
  async nodeOf(element) {
    await element.evaluate((own) => Object.assign(window, { inspected: own }) && null);
    const { result } = await this.session.send('Runtime.evaluate', { expression: 'inspected' });
    let { nodeId } = await this.session.send('DOM.requestNode', { objectId: result.objectId });
    if (!nodeId) {
      await this.session.send('DOM.getDocument');
      ({ nodeId } = await this.session.send('DOM.requestNode', { objectId: result.objectId }));
    }
    return nodeId;
  }

  /** The pointer is over an element's ancestors too. */
  async force(element, forcedPseudoClasses) {
    for (let link = element; link; link = (await link.getProperty('parentElement')).asElement()) {
      await this.session.send('CSS.forcePseudoState', { nodeId: await this.nodeOf(link), forcedPseudoClasses });
    }
  }

  /** The declarations of the page's own sheets that win on the element itself, each with the longhands that it wins. */
  async winners(element) {
    const matched = await this.session.send('CSS.getMatchedStylesForNode', { nodeId: await this.nodeOf(element) });
    // They come weakest first.
    const rules = matched.matchedCSSRules.map(({ rule }) => rule).filter(({ origin }) => origin === 'regular');
    const inline = matched.inlineStyle ? [{ style: matched.inlineStyle, selectorList: { text: 'style' } }] : [];
    const best = new Map();
    for (const declaration of [...rules, ...inline].flatMap((rule) => this.#declarationsOf(rule))) {
      // Chromium does not list the longhands of a shorthand with `var()`.
      if (declaration.value.includes('var('))
        declaration.longhands = await element.evaluate(expand, declaration.property);
      for (const { name, value } of declaration.longhands) {
        const holder = best.get(physical(name))?.declaration;
        const isOtherLayer = holder?.layer !== declaration.layer && declaration.selector !== 'style';
        if (holder?.important && (!declaration.important || isOtherLayer)) continue;
        best.set(physical(name), {
          declaration,
          name,
          isStated: !value?.startsWith('initial') || declaration.value === value,
        });
      }
    }
    const stated = [...best.values()].filter(({ isStated }) => isStated);
    for (const { declaration, name } of stated) declaration.wins.push(name);
    return [...new Set(stated.map(({ declaration }) => declaration))];
  }

  #declarationsOf({ style, selectorList, layers = [] }) {
    const sheet = this.#sheets.get(style.styleSheetId);
    const written = style.cssProperties.filter(({ range }) => range);
    const valid = (written.length ? written : style.cssProperties).filter(
      ({ name, parsedOk, disabled }) => parsedOk !== false && !disabled && !name.startsWith('--'),
    );
    return valid.map(({ name, value, important = false, range, longhandProperties }) => ({
      property: name,
      value,
      important,
      longhands: longhandProperties ?? [{ name, value }],
      wins: [],
      selector: selectorList.text,
      layer: layers.map(({ text }) => text).join('.'),
      file: sheet?.sourceURL.split('/').pop(),
      line: range && sheet && sheet.startLine + range.startLine + 1,
    }));
  }
}
