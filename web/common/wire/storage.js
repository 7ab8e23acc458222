/**
 * One JSON value in web storage. Even naming a storage area throws where it is blocked, so it is named late.
 * @template T
 */
export class StoredValue {
  #area;
  #key;

  /**
   * @param {'localStorage' | 'sessionStorage'} area
   * @param {string} key
   */
  constructor(area, key) {
    this.#area = area;
    this.#key = `remarq:${key}`;
  }

  /** @returns {T | null} */
  read() {
    try {
      return JSON.parse(window[this.#area].getItem(this.#key) ?? 'null');
    } catch {
      return null;
    }
  }

  /**
   * @param {T | null} value
   * @returns {boolean} Whether the browser kept it.
   */
  write(value) {
    try {
      if (value === null) window[this.#area].removeItem(this.#key);
      else window[this.#area].setItem(this.#key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}

/** @type {StoredValue<string>} The name that a person gave in place of git's. */
export const chosenName = new StoredValue('localStorage', 'name');
/** @type {StoredValue<'auto' | 'light' | 'dark'>} */
export const chosenTheme = new StoredValue('localStorage', 'theme');
