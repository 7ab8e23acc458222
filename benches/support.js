// What several benchmarks need.

/** 200 lines, with 8 components and 72 tags. No two seeds give the same text. */
export function componentFile(seed) {
  const component = (name) => `interface ${name}Props {
  items: { id: string; title: string; price: number }[];
  onPick?: (id: string) => void;
}

export function ${name}({ items, onPick }: ${name}Props) {
  const [open, setOpen] = useState<boolean>(false);
  const total = items.reduce((sum, item) => sum + item.price, 0);
  return (
    <section className="card card-wide" data-testid="${name}">
      <header className={open ? 'title open' : 'title'}>
        <h2>Order ${seed}</h2>
        <Toggle pressed={open} onChange={() => setOpen(!open)} />
      </header>
      <ul className="rows">
        {items.map((item) => (
          <li key={item.id} onClick={() => onPick?.(item.id)}>
            <span>{item.title}</span> <Price value={item.price} />
          </li>
        ))}
      </ul>
      <p className="total">That comes to {total}</p>
    </section>
  );
}
`;
  return Array.from({ length: 8 }, (_, index) => component(`Order${seed}Part${index}`)).join('');
}

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}
