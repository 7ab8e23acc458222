// Measures how often an element of an Angular app is given the line on which it is written.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const TRUTH = 'data-true-line';

/** Notes each element's place on the element itself, by Angular's own parser. remarq reads no such attribute. */
export async function noteTrueLines(app) {
  const compiler = join(app.constructor.home, 'node_modules/@angular/compiler/fesm2022/compiler.mjs');
  const { parseTemplate, tmplAstVisitAll, TmplAstRecursiveVisitor } = await import(pathToFileURL(compiler));

  function noted(template, file, linesAbove) {
    const elements = [];
    class Collector extends TmplAstRecursiveVisitor {
      visitElement(element) {
        if (!element.name.endsWith('ng-container')) elements.push(element.startSourceSpan);
        super.visitElement(element);
      }
    }
    tmplAstVisitAll(new Collector(), parseTemplate(template, file, { preserveWhitespaces: true }).nodes);
    let text = template;
    for (const { start } of elements.sort((one, other) => other.start.offset - one.start.offset)) {
      const note = ` ${TRUTH}="${file}:${linesAbove + start.line + 1}"`;
      text = text.slice(0, start.offset) + text.slice(start.offset).replace(/^<[\w:-]+/, `$&${note}`);
    }
    return text;
  }

  for (const name of readdirSync(join(app.folder, 'src'), { recursive: true })) {
    const file = `src/${name}`;
    if (name.endsWith('.html') && name !== 'index.html') app.write(file, noted(app.read(file), file, 0));
    if (!name.endsWith('.ts')) continue;
    const inline = (template, at, script) => noted(template, file, script.slice(0, at).split('\n').length - 1);
    app.write(file, app.read(file).replace(/(?<=template: `)[^`]*/g, inline));
  }
}

/** For each tag that drew something on the page: its true place, and the one that remarq gives as certain. */
export function compareLines(app, page) {
  const { token } = JSON.parse(app.read('.remarq/config.json'));
  return page.evaluate(
    async ([truth, token]) => {
      const { readFramework } = await import('/__remarq/overlay/runtime/facts.js');
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
      const results = [];
      for (const element of document.querySelectorAll(`[${truth}]:not(title)`)) {
        const own = { tagName: element.localName, domPath: '', siblingIndex: 0, stableClasses: [] };
        const body = JSON.stringify({ fingerprint: { ...own, ...(await readFramework(element)) } });
        const { places } = await (await fetch('/__remarq/origins', { method: 'POST', headers, body })).json();
        const found = places.find(({ kind, unsure }) => kind === 'source' && !unsure);
        results.push({ wanted: element.getAttribute(truth), found: found && `${found.file}:${found.line}` });
      }
      return results;
    },
    [TRUTH, token],
  );
}
