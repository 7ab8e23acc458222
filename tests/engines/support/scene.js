import assert from 'node:assert/strict';
import { Project } from '../../browser/support/project.js';
import { request } from '../../browser/support/records.js';
import { until } from '../../browser/support/until.js';
import { noteErrors } from './finding.js';
import { inOverlay } from './tab.js';

export const button = (name) => inOverlay('button', name);
export const field = (name) => inOverlay('textarea, input', name);
export const marker = (status) => button(new RegExp(`^Annotation \\d+, ${status}:`));

/** The files of a site with one page and one sheet. */
export const site = (body, css = '') => ({
  'index.html': `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="stylesheet" href="a.css"><body>${body}`,
  'a.css': css,
});

/** A previewed project, open in the tab, with an agent. Without `files` it is the example site. */
export async function scene(test, tab, files, { apply } = {}) {
  let errors;
  // Before the project's own ending, so that the page never misses its server.
  test.after(async () => {
    errors = await tab.run(() => sessionStorage.errors ?? '');
    await tab.open('about:blank');
  });
  const project = new Project(test, files);
  test.after(() => assert.equal(errors, ''));
  project.write('errors.js', `(${noteErrors})()`);
  project.replace('index.html', '<link', '<script src="errors.js"></script><link');
  const [preview, agent] = await Promise.all([project.preview({ apply }), project.agent()]);
  await tab.open(preview.url);
  await tab.waitFor(button(/^Connection: Agent/));

  const startPicking = async () => {
    await tab.press('Alt+a');
    await tab.waitFor(inOverlay('[aria-pressed=true]', 'Annotate'));
  };
  const pick = async (target) => {
    await startPicking();
    await tab.click(target);
    await tab.waitFor(inOverlay('textarea:focus', 'Comment'));
  };
  /** Resolves to what the agent gets. */
  const send = async (text) => {
    await tab.type(text);
    await tab.click(button('Send'));
    await tab.waitUntilGone(field('Comment'));
    await tab.hover({ x: 1, y: 1 });
    return until('the agent has the comment', async () => (await agent.call('claim_next')).annotation);
  };
  const view = async (id) => (await request(project, preview, 'GET', `/annotations/${id}`)).view;
  const picture = (id, kind) =>
    until(`the ${kind} picture is stored`, async () => (await view(id)).images.find((image) => image.kind === kind));
  /** What an agent is told of a fix, once one of its lines matches. */
  const told = async (id, pattern = /./) => {
    let lines;
    const hasLine = async () => {
      lines = (await agent.call('get_annotation', { id })).comparison;
      return lines?.some((line) => pattern.test(line));
    };
    await until(`the comparison matches ${pattern}`, hasLine).catch((error) => {
      throw new Error(`${error.message}, but it is ${JSON.stringify(lines)}`);
    });
    return lines;
  };
  const reaches = (id, status) => until(`it is ${status}`, async () => (await view(id)).annotation.status === status);
  return { project, preview, agent, startPicking, pick, send, view, picture, told, reaches };
}
