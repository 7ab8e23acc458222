// What rests on the browser's own pointer, caret, focus and top layer.
import assert from 'node:assert/strict';
import { button, field, scene, site } from '../support/scene.js';
import { inOverlay, inPage } from '../support/tab.js';

export const pointing = {
  async 'a drag on text quotes it, and one beside it marks an area'(t, tab) {
    const files = site('<main><p>Sow <span>on Sunday</span> at noon</p></main>', 'main { padding: 80px }');
    const { startPicking, send, view } = await scene(t, tab, files);
    const { left, right, y } = await tab.waitFor(inPage('span'));
    await startPicking();
    await tab.drag({ x: left + 1, y }, { x: right - 1, y });
    await tab.waitFor(inOverlay('.quote', 'on Sunday'));
    await tab.waitFor(inOverlay('textarea:focus', 'Comment'));
    await tab.press('Escape');
    await tab.waitUntilGone(field('Comment'));

    await startPicking();
    await tab.drag({ x: 40, y: 40 }, { x: 340, y: 160 });
    await tab.waitFor(inOverlay('canvas', 'Marked picture'));
    const { annotation, images } = await view((await send('Here')).id);
    const { kind, width, height } = annotation.fingerprint.mark;
    assert.deepEqual([kind, width, height], ['area', 300, 120]);
    assert.ok(images.some(({ id }) => id.startsWith('marked-')));
  },

  async 'a hover menu is held while the person writes, in a box that grows'(t, tab) {
    const css = 'nav { width: 90px; margin: 40px } nav a { display: none } nav:hover a { display: block }';
    const { pick, send } = await scene(t, tab, site('<nav><b>Shop</b><a href="#a">Seeds</a></nav>', css));
    await tab.hover(inPage('b'));
    await pick(inPage('a'));
    await tab.hover({ x: 900, y: 20 });
    const empty = await tab.waitFor(field('Comment'));
    for (let line = 0; line < 4; line++) await tab.press('Shift+Enter');
    assert.ok((await tab.waitFor(field('Comment'))).height > empty.height);
    assert.ok(await tab.shows(inPage('a')));
    assert.match((await send('Bigger')).pageState, /`:hover` rule/);
    await tab.waitUntilGone(inPage('a'));
  },

  async 'a disabled button in a modal dialog takes a comment, and the dialog stays'(t, tab) {
    const { pick, send } = await scene(t, tab, site('<dialog>\n<p>Sure?</p>\n<button disabled>Pay</button></dialog>'));
    await tab.run(() => document.querySelector('dialog').showModal());
    await tab.waitFor(button('Annotate'));
    await pick(await tab.waitFor(inPage('button')));
    assert.equal((await send('Why')).source.line, 3);
    assert.ok(await tab.shows(inPage('dialog:modal')));
  },
};
