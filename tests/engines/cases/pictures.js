// A drawn picture is as the browser shows the page, or says what it lacks.
import assert from 'node:assert/strict';
import { HARD_IDS, HARD_LAYOUTS } from '../../browser/fixtures/hard-layouts.js';
import { likenessOf } from '../support/likeness.js';
import { scene, site } from '../support/scene.js';
import { inOverlay, inPage } from '../support/tab.js';

const SHAPE = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><circle r="80" fill="teal"/></svg>';
const STRIPES = 'repeating-linear-gradient(90deg, red 0 10px, #fff 10px 20px)';
const EFFECTS = `<style>section { width: 300px; margin: 260px 60px } section > div { height: 90px } ::placeholder { color: var(--hint) }</style>
  <section id="photo"><div style="background: url(large.png) 0 0 / cover"></div></section>
  <section id="vector"><img src="shape.svg" alt=""></section>
  <section id="stroked" style="font: bold 60px sans-serif; color: #fff; -webkit-text-stroke: 3px red">Hollow</section>
  <section id="hint" style="--hint: red"><input placeholder="WWWWW" style="font: bold 50px sans-serif; width: 290px; border: 0"></section>
  <section id="backdrop" style="background: ${STRIPES}"><div style="backdrop-filter: invert(1)"></div></section>
  <section id="depth" style="perspective: 200px"><div style="background: red; transform: rotateY(50deg)"></div></section>
  <section id="zoom"><div style="zoom: 2"><p style="width: 90px; height: 60px; margin: 0 30px; background: red"></p></div></section>`;

/** Runs in the page. A PNG of noise, which nothing compresses, in base64. */
function noise(side) {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  const image = new ImageData(side, side);
  image.data.forEach((_, at) => {
    image.data[at] = at % 4 === 3 ? 255 : Math.random() * 256;
  });
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas.toDataURL().split(',')[1];
}

/** Runs in the page. A plain PNG, too large for WebKit to decode at once. */
function largeImage() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 1500, height: 1000 });
  canvas.getContext('2d').fillRect(0, 0, 1500, 1000);
  return canvas.toDataURL().split(',')[1];
}

export const pictures = {
  async 'hard layouts are drawn as the browser draws them'(t, tab) {
    // Browsers draw their own focus ring otherwise in an image.
    await scene(t, tab, site(HARD_LAYOUTS, 'dialog { outline: 0; width: 200px }'));
    for (const id of HARD_IDS) {
      if (id === 'asked') await tab.run(() => document.querySelector('dialog').showModal());
      const { share, gaps } = await likenessOf(tab, `#${id}`);
      assert.deepEqual(gaps, [], id);
      assert.ok(share > 0.98, `${id}: ${share} of the pixels agree`);
    }
  },

  async 'images and effects are in the first picture, or are named as missing'(t, tab) {
    const large = Buffer.from(await tab.run(largeImage), 'base64');
    await scene(t, tab, { ...site(EFFECTS), 'large.png': large, 'shape.svg': SHAPE });
    const mayLack = ['backdrop', 'depth', 'zoom'];
    for (const id of ['photo', 'vector', 'stroked', 'hint', ...mayLack]) {
      const { share, gaps } = await likenessOf(tab, `#${id}`);
      if (mayLack.includes(id) && gaps.includes(id)) continue;
      assert.deepEqual(gaps, [], id);
      assert.ok(share > 0.98, `${id}: ${share} of the pixels agree`);
    }
  },

  async 'a picture that is too large as a PNG is still stored'(t, tab) {
    const files = site('<img src="noise.png" alt="" style="display: block; width: 1250px; height: 1250px">');
    const { pick, send, picture } = await scene(t, tab, {
      ...files,
      'noise.png': Buffer.from(await tab.run(noise, 1250), 'base64'),
    });
    await pick({ x: 100, y: 100 });
    assert.ok(await picture((await send('Calm')).id, 'before'));
  },

  async 'no picture is taken where the pixels come back altered'(t, tab) {
    const { agent, pick, send, told } = await scene(t, tab, site('<h1>Shop</h1>'));
    // As Firefox does with `privacy.resistFingerprinting`.
    await tab.run(() => {
      CanvasRenderingContext2D.prototype.getImageData = (_x, _y, width, height) => new ImageData(width, height);
    });
    await pick(inPage('h1'));
    await tab.waitFor(inOverlay('p, span', /^No picture could be drawn: this browser alters it/));
    const { id } = await send('Same');
    await agent.call('claim_fix', { id });
    assert.deepEqual(await told(id), ['No difference found in contents, styles, position. Not compared: picture.']);
  },
};
