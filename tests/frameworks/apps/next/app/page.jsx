import { Button } from '../components/Button';

export default function Shop() {
  return (
    <main>
      <h1>Shop</h1>
      <Button label="Buy" />
      <p>😀 or <Button label="Rent" /></p>
    </main>
  );
}
