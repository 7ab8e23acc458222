import { html, LitElement, render } from 'lit';

class Button extends LitElement {
  static properties = { label: {}, count: { state: true } };
  declare label: string;
  declare count?: number;

  render() {
    const count = this.count ?? 0;
    return html`
      <button type="button" @click=${() => (this.count = count + 1)} ?disabled=${count > 99}>
        ${this.label} ${count}
      </button>
    `;
  }
}
customElements.define('shop-button', Button);

const shop = html`
  <section>
    <h1>Shop</h1>
    <div style="display: flex">
      ${['Buy', 'Rent'].map((label) => html`<shop-button .label=${label}></shop-button>`)}
    </div>
  </section>
`;
render(shop, document.querySelector('main')!);
