import { randomUUID } from 'node:crypto';
import { record, request } from '../records.js';

/** Runs in the page: what a pick records, by the overlay's own modules. */
async function fingerprintOf(element) {
  const modules = ['fingerprint/capture', 'fingerprint/reader', 'runtime/facts', 'origins/read'];
  const [{ capture }, { Reader }, { readFramework }, { readCascade }] = await Promise.all(
    modules.map((name) => import(`/__remarq/overlay/${name}.js`)),
  );
  const reader = new Reader({ dataAttribute: 'data-annotate', classFilter: () => true });
  const facts = await readFramework(element);
  return { ...capture(element, { x: 0, y: 0 }, reader), ...facts, cascade: readCascade(element) };
}

/** Asks for the origins of a page's elements as an agent does, without the time that picking by hand takes. */
export class Probe {
  #agent;

  constructor(project, page) {
    Object.assign(this, { project, page });
  }

  /** `element` is a locator or a handle. */
  async originsOf(element) {
    const id = `ann-${randomUUID()}`;
    const fingerprint = await element.evaluate(fingerprintOf);
    await request(this.project, { url: this.page.url() }, 'PUT', `/annotations/${id}`, record(id, { fingerprint }));
    this.#agent ??= await this.project.agent();
    const found = await this.#agent.call('get_annotation', { id, allOrigins: true });
    return { styles: [], tokens: [], classes: [], ...found.origins, cascade: fingerprint.cascade };
  }

  /**
   * One line for each declaration and token, such as `a.css .card:hover (hover) { color: red }`. It fails unless the
   * file holds that text on the line that was given.
   */
  async linesOf(selector) {
    const { styles, tokens } = await this.originsOf(this.page.locator(selector).first());
    const declarations = declarationsIn(styles).map(({ file, line, text, library, selector, on, when, unsure }) => {
      if (file) this.#check(file, line, text);
      const start = [file?.split('/').pop() ?? `<${library}>`, selector, on && `on ${on}`, when && `when ${when}`];
      return `${start.filter(Boolean).join(' ')} { ${text} }${unsure ? '?' : ''}`;
    });
    const definitions = tokens.map(({ file, line, name, value, unsure }) => {
      this.#check(file, line, value);
      return `${file.split('/').pop()} ${name} = ${value}${unsure ? '?' : ''}`;
    });
    return [...declarations, ...definitions];
  }

  #check(file, line, text) {
    const written = this.project.read(file).split('\n')[line - 1];
    if (!written?.includes(text)) throw new Error(`${file}:${line} does not hold "${text}", but "${written}"`);
  }
}

/** Each with the keys of its rule. */
export function declarationsIn(styles) {
  return styles.flatMap(({ declarations, ...rule }) =>
    declarations.map((declaration) => {
      const [, line, text] = /^(?:(\d+)\| )?(.*)$/s.exec(declaration);
      return { ...rule, line: Number(line), text };
    }),
  );
}
