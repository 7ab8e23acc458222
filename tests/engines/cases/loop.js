// From the pick to the verdict, on the page and on the board.
import assert from 'node:assert/strict';
import { NOTHING_CHANGED } from '../../browser/support/evidence.js';
import { declarationsIn } from '../../browser/support/styles/probe.js';
import { button, field, marker, scene, site } from '../support/scene.js';
import { inOverlay, inPage } from '../support/tab.js';

/** Runs in the page. */
function hasColourInMiddle(name, colour) {
  const root = document.querySelector('remarq-overlay')?.shadowRoot ?? document;
  const canvas = root.querySelector(`.evidence canvas[aria-label="${name}"]`);
  return (
    canvas
      ?.getContext('2d')
      .getImageData(canvas.width / 2, canvas.height / 2, 1, 1)
      .data.join() === colour
  );
}

export const loop = {
  async 'a comment reaches the agent with its lines, and its fix is rejected and then verified'(t, tab) {
    const { project, agent, pick, send, picture, told, reaches } = await scene(t, tab);
    await pick(inPage('a', 'Choose a kit'));
    const { id, comment, source, origins } = await send('More padding');
    assert.equal(comment, 'More padding');
    const line = project.lineOf('index.html', 'Choose a kit');
    assert.deepEqual([source.file, source.line], ['index.html', line]);
    const words = (await agent.call('get_annotation', { id, allOrigins: true })).origins.texts;
    assert.deepEqual(words, [{ text: 'Choose a kit', file: 'index.html', line }]);
    const paddings = declarationsIn(origins.styles).filter(({ text, on }) => !on && text.startsWith('padding'));
    assert.deepEqual(
      paddings.map(({ file, line, unsure }) => [file, line, unsure]),
      [['style.css', project.lineOf('style.css', 'padding: 2px 5px'), undefined]],
    );
    await picture(id, 'before');

    await agent.call('claim_fix', { id });
    assert.deepEqual(await told(id), [NOTHING_CHANGED]);
    await tab.click(marker('To verify'));
    await tab.click(button('Reject'));
    await tab.waitFor(inOverlay('textarea:focus', 'Reason'));
    await tab.type('As it was');
    await tab.press('Enter');
    await reaches(id, 'pending');
    assert.equal((await agent.call('claim_next')).annotation.rejection, 'As it was');

    project.replace('style.css', 'padding: 2px 5px', 'padding: 8px 16px');
    project.replace('index.html', 'Choose a kit', 'Choose your kit');
    await agent.call('claim_fix', { id });
    await told(id, /^text .*Choose a kit.* → .*Choose your kit/);
    await told(id, /^padding 2px 5px → 8px 16px$/);
    await tab.waitFor(marker('To verify'));
    if (!(await tab.shows(button('Verify')))) await tab.click(marker('To verify'));
    await tab.click(button('Verify'));
    await reaches(id, 'verified');
  },

  async 'the card and the board show before and after, and the board gives the verdict'(t, tab) {
    const files = site('<div class="box"></div>', '.box { width: 200px; height: 80px; margin: 60px; background: red }');
    const { project, preview, agent, pick, send, picture, told, reaches } = await scene(t, tab, files);
    await pick(inPage('.box'));
    const { id } = await send('Green');
    await picture(id, 'before');
    project.replace('a.css', 'red', 'lime');
    await agent.call('claim_fix', { id });
    assert.deepEqual(await told(id, /→/), ['background-color #ff0000 → #00ff00']);
    const showsBoth = async () => {
      await tab.until('before is red', hasColourInMiddle, 'Before the fix', '255,0,0,255');
      await tab.until('after is green', hasColourInMiddle, 'After the fix', '0,255,0,255');
    };
    await tab.click(marker('To verify'));
    await showsBoth();

    assert.equal(await tab.run(() => sessionStorage.errors ?? ''), '');
    await tab.open(`${preview.url}__remarq/board/`);
    await tab.click(inPage('main button', 'Green'));
    await showsBoth();
    await tab.click(inPage('aside button', /^Verify/));
    await reaches(id, 'verified');
  },

  async 'a tried value shows at once, and Apply writes it'(t, tab) {
    const files = site('<h1>Basil</h1>', 'h1 {\n  margin: 60px;\n  font-size: 20px;\n}\n');
    const { project, pick } = await scene(t, tab, files, { apply: true });
    await pick(inPage('h1'));
    await tab.click(inOverlay('summary', 'Try a value'));
    await tab.click(field('Font size'));
    await tab.press('Control+a');
    await tab.type('32');
    await tab.until('it is larger', () => getComputedStyle(document.querySelector('h1')).fontSize === '32px');
    await tab.click(button('Apply'));
    await tab.waitFor(inOverlay('.asked.met'));
    assert.equal(project.read('a.css'), files['a.css'].replace('20px', '32px'));
  },

  async 'a rule that loses to an unreadable sheet is left out, and one that wins is sure'(t, tab) {
    const { project, pick, send } = await scene(t, tab, site('<p>Hi</p>', 'p {\n  color: red;\n  padding: 4px;\n}\n'));
    const href = await project.host('body p { color: blue }', { 'content-type': 'text/css' });
    await tab.run(
      (href) =>
        new Promise((resolve) => {
          const onload = () => resolve();
          document.head.append(Object.assign(document.createElement('link'), { rel: 'stylesheet', href, onload }));
        }),
      href,
    );
    await pick(inPage('p'));
    const found = declarationsIn((await send('Plain')).origins.styles);
    assert.deepEqual(
      found.map(({ line, text, unsure }) => [line, text, unsure]),
      [[3, 'padding: 4px', undefined]],
    );
  },
};
