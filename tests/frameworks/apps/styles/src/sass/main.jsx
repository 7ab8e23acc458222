import { createRoot } from 'react-dom/client';
import './theme.scss';
import './notes.sass';
import './panel.less';
import offer from './Offer.module.scss';
import stock from './Stock.module.css';

const PLANS = ['Starter', 'Family', 'Farm', 'Market', 'Garden', 'Orchard'];

function Plan({ name }) {
  return (
    <li className="plan">
      <h3 className="plan__name">{name}</h3>
      <p className="plan__price mb-3">12 a month</p>
      <span className="tag tag-warm">New</span>
      <span className="tag tag-cool">Local</span>
      <button type="button" className="btn btn-primary">Choose</button>
      <a href="#more" className="plan__link">More</a>
    </li>
  );
}

createRoot(document.getElementById('app')).render(
  <main className="container">
    <ul className="plans">
      {PLANS.map((name) => <Plan key={name} name={name} />)}
    </ul>
    <div className="card">
      <div className="card-body">Delivered weekly</div>
    </div>
    <aside className="note">
      <b className="note-title">Note</b>
    </aside>
    <section className="panel">
      <h2 className="panel-head">Delivery</h2>
    </section>
    <h2 id="offer" className={offer.title}>Offer</h2>
    <h2 id="stock" className={stock.title} style={{ marginTop: 14, letterSpacing: '1px' }}>Stock</h2>
  </main>,
);
