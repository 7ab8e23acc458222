/** @import { Camera } from '../evidence/camera.js' */

import { toolButton } from '../../common/ui/controls.js';
import { h } from '../../common/ui/dom.js';

const SHARING_NOTE = 'The browser is asking whether to share this tab. Send does not wait for the answer.';

/** The composer's switch for exact pictures. */
export class CameraSwitch {
  note = h('p', { class: 'note', role: 'status', hidden: true }, SHARING_NOTE);
  #camera;

  /**
   * @param {Camera} camera
   * @param {() => void} onPress
   */
  constructor(camera, onPress) {
    this.#camera = camera;
    this.button = toolButton('camera', 'Exact before and after pictures (shares this tab)', onPress);
  }

  update() {
    this.button.ariaPressed = String(this.#camera.isOn);
  }

  /** Answers false while the browser is still asking. Rejects with a sentence for the person. */
  async toggle() {
    if (!this.note.hidden) return false;
    this.note.hidden = this.#camera.isOn;
    if (this.#camera.isOn) this.#camera.stop();
    else await this.#camera.start().finally(() => Object.assign(this.note, { hidden: true }));
    return true;
  }
}
