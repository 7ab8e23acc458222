import { render } from 'preact';
import { useState } from 'preact/hooks';

function Button({ label }) {
  const [count, setCount] = useState(0);
  return (
    <button type="button" onClick={() => setCount(count + 1)}>
      {label} {count}
    </button>
  );
}

function Shop() {
  return (
    <section>
      <h1>Shop</h1>
      <div style="display: flex">
        <Button label="Buy" />
        <Button label="Rent" />
      </div>
    </section>
  );
}

render(<Shop />, document.querySelector('main'));
