import { createSignal, For } from 'solid-js';
import { render } from 'solid-js/web';

function Button(props) {
  const [count, setCount] = createSignal(0);
  return (
    <button type="button" onClick={() => setCount(count() + 1)}>
      {props.label} {count()}
    </button>
  );
}

function Shop() {
  return (
    <section>
      <h1>Shop</h1>
      <div style="display: flex">
        <For each={['Buy', 'Rent']}>{(label) => <Button label={label} />}</For>
      </div>
    </section>
  );
}

render(Shop, document.querySelector('main'));
