import { until } from '../../browser/support/until.js';
import { find } from './finding.js';
import { startFirefox } from './firefox.js';
import { Home } from './home.js';
import { startWebKit } from './webkit.js';

const STARTERS = { Firefox: startFirefox, WebKit: startWebKit };
export const ENGINES = Object.keys(STARTERS);
export const WINDOW = { width: 1280, height: 800 };
const KEYS = {
  Backspace: '\ue003',
  Tab: '\ue004',
  Enter: '\ue006',
  Shift: '\ue008',
  Control: '\ue009',
  Alt: '\ue00a',
  Escape: '\ue00c',
  ArrowLeft: '\ue012',
  ArrowUp: '\ue013',
  ArrowRight: '\ue014',
  ArrowDown: '\ue015',
};
const [DOWN, UP] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
const moveTo = ({ x, y }) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y), duration: 0 });

export const inPage = (css, name) => ({ css, name: patternOf(name) });
export const inOverlay = (css, name) => ({ ...inPage(css, name), isInOverlay: true });
const patternOf = (name) => (typeof name === 'string' ? `^${name.replace(/[^\w\s]/g, '\\$&')}$` : name?.source);

/** A browser's one tab. All input goes through the browser, as a person's does. */
export class Tab {
  #session;
  #home;

  static async start(engine, { density = 1 } = {}) {
    const tab = new Tab();
    tab.#home = new Home();
    try {
      tab.#session = await STARTERS[engine](tab.#home, { density });
      await tab.resize(WINDOW);
    } catch (error) {
      await tab.close();
      throw error;
    }
    return tab;
  }

  get version() {
    return this.#session.version;
  }

  async close() {
    try {
      await this.#session?.quit();
    } finally {
      await this.#home.remove();
    }
  }

  /** Sizes the page, not the window around it. */
  async resize({ width, height }) {
    await until('the page has its size', async () => {
      const [inner, outer] = await this.run(() => [
        [innerWidth, innerHeight],
        [outerWidth, outerHeight],
      ]);
      if (inner[0] === width && inner[1] === height) return true;
      const size = { width: width + outer[0] - inner[0], height: height + outer[1] - inner[1] };
      await this.#session.command('resize', size);
    });
  }

  open(url) {
    return this.#session.command('open', { url });
  }

  /** Runs a function in the page. Its arguments and its result are JSON. */
  async run(work, ...values) {
    const script = `return (async () => JSON.stringify([await (${work})(...${JSON.stringify(values)})]))()`;
    return JSON.parse(await this.#session.command('run', { script, args: [] }))[0];
  }

  /** Waits until the function gives something, also across a reload. */
  async until(description, work, ...values) {
    let failure = '';
    const attempt = () =>
      this.run(work, ...values).catch((error) => {
        failure = ` (${error.message})`;
      });
    return until(description, attempt).catch((error) => {
      throw new Error(error.message + failure);
    });
  }

  async shows(target) {
    return Boolean(await this.run(find, target));
  }

  waitFor(target) {
    return this.until(`${JSON.stringify(target)} shows`, find, target);
  }

  waitUntilGone(target) {
    return until(`${JSON.stringify(target)} is gone`, async () => !(await this.shows(target)));
  }

  /** `target` may also be a point. */
  async hover(target) {
    await this.#point([moveTo(await this.#pointOf(target))]);
  }

  async click(target) {
    await this.hover(target);
    await this.#point([moveTo(await this.#pointOf(target)), DOWN, UP]);
  }

  drag(from, to) {
    const halfway = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    return this.#point([moveTo(from), DOWN, moveTo(halfway), moveTo(to), UP]);
  }

  /** Such as `Enter` or `Alt+a`. */
  press(chord) {
    const values = chord.split('+').map((key) => KEYS[key] ?? key);
    const downs = values.map((value) => ({ type: 'keyDown', value }));
    return this.#key([...downs, ...values.toReversed().map((value) => ({ type: 'keyUp', value }))]);
  }

  type(text) {
    return this.#key([...text].flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value }))));
  }

  /** A PNG of the window, in base64. */
  screenshot() {
    return this.#session.command('screenshot');
  }

  #pointOf(target) {
    return target.css ? this.until(`${JSON.stringify(target)} can be pressed`, find, target, true) : target;
  }

  #point(actions) {
    const mouse = { type: 'pointer', id: 'mouse', parameters: { pointerType: 'mouse' }, actions };
    return this.#session.command('act', { actions: [mouse] });
  }

  #key(actions) {
    return this.#session.command('act', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  }
}
