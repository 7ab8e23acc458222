import { Button } from '../components/Button';

export default function Outlet() {
  return (
    <main>
      <h1>Outlet</h1>
      <Button label="Haggle" />
    </main>
  );
}
