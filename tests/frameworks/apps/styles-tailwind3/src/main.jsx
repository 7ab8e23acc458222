import { createRoot } from 'react-dom/client';
import './app.css';

createRoot(document.getElementById('app')).render(
  <main className="flex gap-4">
    {[1, 2, 3, 4, 5, 6, 7, 8].map((number) => (
      <article key={number} className="tile rounded-card bg-surface p-4 text-brand hover:bg-white max-sm:p-1">
        <h2 className="text-lg font-bold">Crate {number}</h2>
        <p className="notice">In stock</p>
      </article>
    ))}
  </main>,
);
