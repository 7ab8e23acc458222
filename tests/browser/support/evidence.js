import { request } from './records.js';
import { scene } from './scene.js';
import { until } from './until.js';

export const NOTHING_CHANGED = 'Nothing changed: contents, styles, position and picture are the same.';

/** A scene of one page and one sheet, with an agent, and ways to read a comment's evidence. */
export async function evidenceScene(test, body, css = '', profile = {}) {
  const head =
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">';
  const files = { 'index.html': `${head}<link rel="stylesheet" href="a.css"><body>${body}`, 'a.css': css };
  const made = await scene(test, files, profile);
  const { project, preview, page, overlay, stored } = made;
  const agent = await project.agent();
  let count = 0;

  const view = async (id) => (await request(project, preview, 'GET', `/annotations/${id}`)).view;
  const picture = (id, kind) =>
    until(`the ${kind} picture is stored`, async () => (await view(id)).images.find((image) => image.kind === kind));
  /** Resolves to the id, once the comment and its picture are stored. */
  const comment = async (selector) => {
    await overlay.comment(page.locator(selector), `Change ${selector}`);
    const { id } = (await stored(++count)).find((annotation) => annotation.comment === `Change ${selector}`);
    await picture(id, 'before');
    await page.mouse.move(1, 1);
    return id;
  };
  /** What an agent is told, once one of its lines matches. */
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
  return { ...made, agent, view, picture, comment, told };
}
