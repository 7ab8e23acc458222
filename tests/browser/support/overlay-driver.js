/** Uses the overlay as a person does, finding each control by its role and name. */
export class OverlayDriver {
  #page;
  #root;

  constructor(page) {
    this.#page = page;
    this.#root = page.locator('remarq-overlay');
    this.card = this.#root.getByRole('dialog', { name: 'Annotation', exact: true });
    this.history = this.card.getByRole('list', { name: 'History' }).getByRole('listitem');
    this.evidence = this.card.getByRole('group', { name: 'What changed' });
    this.composer = this.#root.getByRole('dialog', { name: 'New annotation' });
    this.offer = this.composer.getByRole('group', { name: 'Without an agent' });
    this.list = this.#root.getByRole('dialog', { name: 'All annotations' });
    this.alert = this.#root.getByRole('alert');
    this.detached = this.#root.getByRole('group', { name: 'Detached annotations' });
  }

  button(name) {
    return this.#root.getByRole('button', { name, exact: true });
  }

  textbox(name) {
    return this.#root.getByRole('textbox', { name, exact: true });
  }

  marker(status, number = 1) {
    return this.button(new RegExp(`^Annotation ${number}, ${status}:`));
  }

  connection(summary) {
    return this.button(`Connection: ${summary}`);
  }

  /** Most of the overlay loads on first use, and needs the server for that. */
  async loadInFull() {
    await this.connection('No agent').click();
    await this.button('Close').click();
  }

  /** By key, the pointer stays where it is. */
  async startPicking({ byKey = false } = {}) {
    await this.button('Annotate').waitFor();
    await (byKey ? this.#page.keyboard.press('Alt+a') : this.button('Annotate').click());
    await this.#root.getByRole('button', { name: 'Annotate', pressed: true }).waitFor();
  }

  async pick(element, { position, ...options } = {}) {
    await this.startPicking(options);
    // Forced, because a disabled control can be picked too.
    await element.click({ force: true, position });
    await this.textbox('Comment').waitFor();
  }

  /** Picks the element, and types each value into the field of that name. */
  async tryOn(element, values = {}, options = {}) {
    await this.pick(element, options);
    await this.composer.getByText('Try a value').click();
    await this.textbox('Width').waitFor();
    for (const [name, value] of Object.entries(values)) await this.textbox(name).fill(value);
  }

  /** In the composer. Resolves once the browser's own picture has replaced the drawn one. */
  async shareTab() {
    const picture = this.composer.getByRole('img', { name: 'Before the fix' });
    await this.button('Remove picture').click();
    await picture.waitFor({ state: 'detached' });
    await this.button('Exact before and after pictures (shares this tab)').click();
    await picture.waitFor();
  }

  /** Types without clicking the box, which proves that it has the focus. */
  async comment(element, text, button = 'Send') {
    await this.pick(element);
    await this.write(text, button);
  }

  async write(text, button = 'Send') {
    await this.#page.keyboard.type(text);
    await this.button(button).click();
    await this.textbox('Comment').waitFor({ state: 'detached' });
  }

  /** Whether the marker's tip, its bottom left corner, touches the element. */
  async pointsAt(marker, element) {
    const [pin, box] = [await marker.boundingBox(), await element.boundingBox()];
    if (!pin || !box) return false;
    const [x, y] = [pin.x - box.x, pin.y + pin.height - box.y];
    return x >= 0 && x <= box.width && y >= 0 && y <= box.height;
  }
}
