import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { visit } from '../browser/support/browser.js';
import { Project } from '../browser/support/project.js';
import { SUITE } from './support/app.js';
import { ENGINES } from './support/engines.js';
import { fingerprintsOf, judge, mark, truthOf } from './support/truth.js';

const PAGES = ['shop', 'about'];

function copyOf(t, engine) {
  const project = new Project(t, {});
  cpSync(join(SUITE, 'apps/templates', engine), project.folder, { recursive: true });
  return project;
}

/** Hugo's built folder is previewed, and the others' pages come from a server. */
async function preview(project, engine) {
  const pages = Object.fromEntries(PAGES.map((page) => [`/${page}/`, ENGINES[engine](project.folder, page)]));
  if (engine === 'hugo') return project.preview({ target: join(project.folder, 'public') });
  const app = createServer(({ url }, response) => {
    response.writeHead(pages[url] ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(pages[url]);
  });
  await once(app.listen(0, '127.0.0.1'), 'listening');
  project.defer(() => app.close().closeAllConnections());
  return project.preview({ target: `http://127.0.0.1:${app.address().port}/` });
}

for (const [engine, render] of Object.entries(ENGINES)) {
  test(`every element of pages from ${engine} gets its line, or no certain one`, async (t) => {
    const [project, marked] = [copyOf(t, engine), copyOf(t, engine)];
    const places = mark(marked.folder);
    const [server, agent] = [await preview(project, engine), await project.agent()];
    const { page } = await visit(t, 'about:blank');
    const tallies = [];
    for (const name of PAGES) {
      await page.goto('about:blank');
      await page.setContent(render(marked.folder, name));
      const truth = await truthOf(page, places);
      await page.goto(new URL(`/${name}/`, server.url).href);
      tallies.push(await judge({ project, server, agent }, name, await fingerprintsOf(page), truth));
    }
    const [right, listed, missed, wrong, foreign] = ['right', 'listed', 'missed', 'wrong', 'foreign'].map((kind) =>
      tallies.flatMap((tally) => tally[kind]),
    );
    t.diagnostic(`${right.length} right, ${listed.length} among the candidates, ${foreign.length} from no template`);
    assert.deepEqual({ wrong, missed }, { wrong: [], missed: [] });
    assert.ok(right.length >= 9 * listed.length, listed.join('\n'));
    assert.ok(foreign.length >= 5, 'The pages have prose that no template spells out.');
  });
}

test('a comment on a rendered page has its origins through an include, and follows an edit', async (t) => {
  const project = copyOf(t, 'django');
  const [server, agent] = [await preview(project, 'django'), await project.agent()];
  const { page, overlay } = await visit(t, new URL('/shop/', server.url).href);
  await overlay.comment(page.locator('.card').first().getByText('On sale now'), 'Too pale');
  const { annotation } = await agent.call('claim_next', { timeoutSeconds: 15 });
  const card = 'templates/parts/card.html';
  const lines = (entries) => entries.map(({ file, line, unsure }) => `${file}:${line}${unsure ? '?' : ''}`);
  assert.deepEqual([lines([annotation.source]), annotation.foundBy], [[`${card}:3`], 'template']);
  assert.deepEqual(lines(annotation.origins.within), [`${card}:1`, 'templates/shop.html:7']);
  assert.deepEqual(lines(annotation.origins.texts), [`${card}:3`]);

  project.replace(card, '<h2>', '{% if product.new %}\n<span class="badge">New</span>\n{% endif %}\n<h2>');
  const edited = await agent.call('get_annotation', { id: annotation.id });
  assert.deepEqual(lines([(edited.annotation ?? edited).source]), [`${card}:6`]);

  await overlay.comment(page.locator('.card').last(), 'Too cramped');
  const { origins } = (await agent.call('claim_next', { timeoutSeconds: 15 })).annotation;
  const rule = origins.styles.find(({ selector }) => selector === '.card');
  assert.deepEqual([rule.file, rule.declarations], ['templates/base.html', ['6| padding: 12px']]);
});
