import { useState } from 'react';

interface Props {
  label: string;
}

export function Button({ label }: Props) {
  const [count, setCount] = useState<number>(0);
  return (
    <button type="button" onClick={() => setCount(count + 1)}>
      {label} {count}
    </button>
  );
}
