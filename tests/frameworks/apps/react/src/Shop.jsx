import { Button } from './Button.tsx';

const awkward = {
  apiKey: 'k-1',
  contact: 'ada@example.com',
  get broken() {
    throw new Error('no');
  },
  many: Array.from({ length: 100_000 }, (_, index) => index),
};
awkward.self = awkward;

export function Shop() {
  return (
    <main>
      <h1>Shop</h1>
      <Button label="Buy" onDone={() => {}} />
      <p>😀 or <Button label="Rent" details={awkward} /></p>
    </main>
  );
}
