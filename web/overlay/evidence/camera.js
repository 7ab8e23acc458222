/** @import { Picture } from '../../common/wire/types.js' */
/** @import { Layer } from '../shell/layer.js' */
/** @import { Target } from '../track/target.js' */

import { compress } from '../../common/review/image-files.js';
import { h } from '../../common/ui/dom.js';
import { newId } from '../../common/wire/ids.js';
import { pause } from '../shell/waiting.js';

const SURROUND_PX = 16;
const LARGEST_SIDE = 1600;
const FRAME_WAIT_MS = 5000;
/** On a busy machine, the first frames captured after a change can still show the page as it was. */
const FRESH_FRAMES = 3;

/** Pictures of elements, from the browser's capture of this tab. The browser ends that when the page is left. */
export class Camera {
  /** Firefox and Safari share only a window or a screen. The controller is for tabs, and they lack it. */
  static isAvailable = Boolean(navigator.mediaDevices?.getDisplayMedia) && 'CaptureController' in window;
  /** @type {MediaStreamTrack | null} */
  #track = null;
  #video = h('video');
  /** @type {Promise<unknown>} */
  #taking = Promise.resolve();
  #layer;
  #signal;
  #onStart;

  /**
   * @param {Layer} layer
   * @param {AbortSignal} signal
   * @param {() => void} onStart
   */
  constructor(layer, signal, onStart) {
    this.#layer = layer;
    this.#signal = signal;
    this.#onStart = onStart;
    signal.addEventListener('abort', () => this.stop());
  }

  get isOn() {
    return this.#track?.readyState === 'live';
  }

  /** Must follow a click. Rejects with a sentence for the person. */
  async start() {
    const video = { displaySurface: 'browser', cursor: 'never', width: { ideal: innerWidth * devicePixelRatio } };
    const options = { video, preferCurrentTab: true, surfaceSwitching: 'exclude' };
    const stream = await navigator.mediaDevices.getDisplayMedia(options).catch(() => null);
    if (!stream) throw new Error('The browser did not share this tab.');
    [this.#track] = stream.getVideoTracks();
    if (this.#signal.aborted) return this.stop();
    if (this.#track.getSettings().displaySurface !== 'browser') {
      this.stop();
      throw new Error('Pictures need this tab to be shared, not a window or a screen.');
    }
    this.#video.muted = true;
    this.#video.srcObject = stream;
    await this.#video.play();
    this.#onStart();
  }

  stop() {
    this.#track?.stop();
  }

  /** @param {Target[]} targets */
  sees(targets) {
    const spot = targets[0].measure();
    if (!this.isOn || document.hidden || !spot || spot.clipped) return false;
    const { top, bottom, height } = spot.box;
    return Math.min(bottom, innerHeight) - Math.max(top, 0) >= Math.min(height, innerHeight) * 0.7;
  }

  /**
   * @param {'before' | 'after'} kind
   * @param {Target[]} targets
   * @returns {Promise<Picture | null>} Null when they are not in sight.
   */
  take(kind, targets) {
    const taken = this.#taking.then(() => this.#shoot(targets)).catch(() => null);
    this.#taking = taken;
    return taken.then((blob) => blob && { id: newId('img'), kind, blob });
  }

  /** @param {Target[]} targets */
  async #shoot(targets) {
    const { privateBoxes } = await import('../drawing/privacy.js');
    // Unlike hiding, this leaves the focus where it is. A tab sends frames only while it changes, hence the flicker.
    const fading = this.#layer.element.animate({ opacity: [0, 1 / 255] }, { duration: 200, iterations: Infinity });
    try {
      // No picture is better than one with the overlay in it.
      const isFresh = await Promise.race([this.#freshFrames().then(() => true), pause(FRAME_WAIT_MS)]);
      const boxes = targets.flatMap((target) => target.measure()?.box ?? []);
      return isFresh && boxes.length && this.isOn ? compress(this.#crop(boxes, privateBoxes())) : null;
    } finally {
      fading.cancel();
    }
  }

  async #freshFrames() {
    // Real frames, however late: the overlay has to be gone from the screen.
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const painted = performance.now();
    for (let fresh = 0; fresh < FRESH_FRAMES; ) {
      const captured = await new Promise((resolve) => {
        this.#video.requestVideoFrameCallback((now, { captureTime = now }) => resolve(captureTime));
      });
      if (captured >= painted) fresh++;
    }
  }

  /**
   * @param {DOMRect[]} boxes
   * @param {DOMRect[]} hidden What is painted over.
   */
  #crop(boxes, hidden) {
    const left = Math.max(0, Math.min(...boxes.map((box) => box.left)) - SURROUND_PX);
    const top = Math.max(0, Math.min(...boxes.map((box) => box.top)) - SURROUND_PX);
    const right = Math.min(innerWidth, Math.max(...boxes.map((box) => box.right)) + SURROUND_PX);
    const bottom = Math.min(innerHeight, Math.max(...boxes.map((box) => box.bottom)) + SURROUND_PX);

    // The browser may add bars to reach a common aspect ratio.
    const { videoWidth, videoHeight } = this.#video;
    const density = Math.min(videoWidth / innerWidth, videoHeight / innerHeight);
    const x = (videoWidth - innerWidth * density) / 2 + left * density;
    const y = (videoHeight - innerHeight * density) / 2 + top * density;
    const [width, height] = [(right - left) * density, (bottom - top) * density];
    const scale = Math.min(1, LARGEST_SIDE / Math.max(width, height));
    const canvas = h('canvas', { width: Math.round(width * scale), height: Math.round(height * scale) });
    const context = canvas.getContext('2d');
    if (!context) return canvas;
    context.drawImage(this.#video, x, y, width, height, 0, 0, canvas.width, canvas.height);
    context.scale(density * scale, density * scale);
    context.fillStyle = '#b4b4ba';
    for (const box of hidden) context.fillRect(box.x - left - 1, box.y - top - 1, box.width + 2, box.height + 2);
    return canvas;
  }
}
