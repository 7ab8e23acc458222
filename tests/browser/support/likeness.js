// Holds a drawn picture against the browser's own screenshot of the same region.

/** Of 255, in any channel. Less than this is the smoothing of an edge. */
export const TOLERANCE = 32;

/** Runs in the page. */
export async function drawn(element, base) {
  const { draw } = await import(`${base}/overlay/drawing/draw.js`);
  window.Remarq?.destroy();
  element.scrollIntoView({ block: 'center', behavior: 'instant' });
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const start = performance.now();
  const { canvas, gaps, region } = await draw({ elements: [element], pin: { x: 0.5, y: 0.5 } });
  return { milliseconds: performance.now() - start, gaps, region: region.toJSON(), picture: canvas.toDataURL() };
}

/** Runs in the page. */
export async function shareAlike({ picture, screenshot, offset, tolerance }) {
  const bitmapOf = (base64) => createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
  const [ours, theirs] = await Promise.all([picture, screenshot].map(bitmapOf));
  const pixelsOf = (bitmap, x, y) => {
    const context = new OffscreenCanvas(theirs.width, theirs.height).getContext('2d');
    context.drawImage(bitmap, x * devicePixelRatio, y * devicePixelRatio);
    return context.getImageData(0, 0, theirs.width, theirs.height).data;
  };
  const [one, other] = [pixelsOf(ours, offset.x, offset.y), pixelsOf(theirs, 0, 0)];
  let alike = 0;
  for (let at = 0; at < one.length; at += 4) {
    alike += [0, 1, 2].every((channel) => Math.abs(one[at + channel] - other[at + channel]) <= tolerance);
  }
  return alike / (one.length / 4);
}

/** `share` is that of the pixels which agree, in the part of the picture that is in the window. */
export async function likenessOf(element, base) {
  const page = element.page();
  const { region, ...result } = await element.evaluate(drawn, base);
  const { width, height } = page.viewportSize();
  const [x, y] = [Math.max(0, region.x), Math.max(0, region.y)];
  const clip = { x, y, width: Math.min(width, region.right) - x, height: Math.min(height, region.bottom) - y };
  const shot = await page.screenshot({ clip });
  const [picture, screenshot] = [result.picture.split(',')[1], shot.toString('base64')];
  const offset = { x: region.x - x, y: region.y - y };
  const share = await page.evaluate(shareAlike, { picture, screenshot, offset, tolerance: TOLERANCE });
  return { ...result, share, picture, screenshot };
}
