import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scene } from './support/scene.js';
import { until } from './support/until.js';

const TARGET = '<button class="target">Pay now</button>';

/** Comments on the target, checks what was stored, and checks that the marker finds the target after a reload. */
async function annotate({ page, overlay, stored }, target, { reveal = async () => {}, byKey = false } = {}) {
  await reveal();
  await overlay.pick(target, { byKey });
  await overlay.write('Too small');
  const [{ comment, fingerprint }] = await stored();
  assert.deepEqual([comment, fingerprint.tagName, fingerprint.textContent], ['Too small', 'button', 'Pay now']);

  await page.reload();
  await reveal();
  await until('the marker is on its element', () => overlay.pointsAt(overlay.marker('Pending'), target));
}

test('in a modal dialog, which stays open and in place', async (t) => {
  const site = await scene(
    t,
    `<dialog><h2>Checkout</h2>${TARGET}</dialog><style>dialog > :last-child { margin: 9px }</style>`,
  );
  const { page, overlay } = site;
  const dialog = page.locator('dialog');
  const open = () => dialog.evaluate((element) => element.showModal() ?? element.getBoundingClientRect().toJSON());
  await annotate(site, page.locator('.target'), { reveal: open });

  await overlay.marker('Pending').click();
  await overlay.card.press('Escape');
  await overlay.card.waitFor({ state: 'detached' });
  assert.ok(await dialog.evaluate((element) => element.open), 'Escape closes only the card');
  const withOverlay = await dialog.boundingBox();
  await page.evaluate(() => Remarq.destroy());
  assert.deepEqual(withOverlay, await dialog.boundingBox());
});

test('in an open shadow root, inside another', async (t) => {
  const shadow = (content) => `<div><template shadowrootmode="open">${content}</template></div>`;
  const site = await scene(t, shadow('<p>First</p>') + shadow(shadow(TARGET)));
  await annotate(site, site.page.locator('.target'));
});

test('in a srcdoc frame', async (t) => {
  const site = await scene(t, `<h1>Shop</h1><iframe style="margin: 60px; padding: 9px" srcdoc='${TARGET}'></iframe>`);
  await annotate(site, site.page.frameLocator('iframe').locator('.target'));
});

test('in a same-origin frame, which gets no overlay of its own', async (t) => {
  const site = await scene(t, {
    'index.html': '<iframe src="inner.html"></iframe>',
    'inner.html': `<p>Total</p>${TARGET}`,
  });
  const frame = site.page.frameLocator('iframe');
  await annotate(site, frame.locator('.target'));
  assert.equal(await frame.locator('remarq-overlay').count(), 0);
});

for (const style of ['', 'pointer-events: none']) {
  test(`a disabled button ${style}`, async (t) => {
    const site = await scene(t, `<p><button class="target" style="${style}" disabled>Pay now</button></p>`);
    await annotate(site, site.page.locator('.target'));
  });
}

test('in a menu that shows only on hover', async (t) => {
  const style = '<style>nav { width: 200px } nav:not(:hover) button { display: none }</style>';
  const site = await scene(t, `${style}<nav><p>Account</p>${TARGET}</nav>`);
  const reveal = () => site.page.getByText('Account').hover();
  await annotate(site, site.page.locator('.target'), { reveal, byKey: true });
});

const POLICIES = [
  "default-src 'self'",
  "default-src 'self'; script-src 'nonce-r4nd0m' 'strict-dynamic'; style-src 'nonce-r4nd0m'",
  "require-trusted-types-for 'script'; trusted-types 'none'",
];
for (const policy of POLICIES) {
  test(`under ${policy}, with no violation`, async (t) => {
    const beforeLoad = () =>
      addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI }) => {
        // The browser asks for the icon by itself.
        if (!blockedURI.endsWith('favicon.ico')) throw new Error(`${violatedDirective}: ${blockedURI}`);
      });
    const site = await scene(t, TARGET, { headers: { 'content-security-policy': policy }, beforeLoad });
    await annotate(site, site.page.locator('.target'));
    await site.overlay.marker('Pending').click();
    assert.equal(await site.overlay.card.evaluate((card) => getComputedStyle(card).borderRadius), '14px');
  });
}

test('in a popover, which stays open', async (t) => {
  const { page, overlay, stored } = await scene(
    t,
    `<button popovertarget="tip">More</button><div id="tip" popover>${TARGET}</div>`,
  );
  await page.getByRole('button', { name: 'More' }).click();
  await overlay.comment(page.locator('.target'), 'Too small');
  await stored();
  assert.ok(await page.locator('#tip').evaluate((tip) => tip.matches(':popover-open')));
});

test('in a scrolled and transformed container, where the marker follows and is clipped', async (t) => {
  const gap = '<div style="height: 400px"></div>';
  const style = 'width: 300px; height: 200px; overflow: auto; transform: translate(200px, 150px) scale(1.3)';
  const site = await scene(t, `<section style="${style}">${gap}${TARGET}${gap}</section>`);
  const { page, overlay } = site;
  const scrollTo = (top) => page.locator('section').evaluate((section, top) => section.scrollTo(0, top), top);
  await annotate(site, page.locator('.target'), { reveal: () => scrollTo(300) });
  await scrollTo(350);
  await until('the marker follows', () => overlay.pointsAt(overlay.marker('Pending'), page.locator('.target')));
  await scrollTo(0);
  await overlay.marker('Pending').waitFor({ state: 'hidden' });
});

test('a shape in a drawing', async (t) => {
  const bars =
    '<rect class="bar" x="20" width="60" height="90"/><rect class="bar tall" x="120" width="60" height="180"/>';
  const { page, overlay, stored } = await scene(t, `<svg width="300" height="200">${bars}</svg>`);
  await overlay.comment(page.locator('.tall'), 'Wrong colour');
  assert.deepEqual((await stored())[0].fingerprint.stableClasses, ['bar', 'tall']);
  await page.reload();
  await until('the marker is on the shape', () => overlay.pointsAt(overlay.marker('Pending'), page.locator('.tall')));
});
