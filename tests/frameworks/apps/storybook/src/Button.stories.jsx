import { Button } from './Button.tsx';

export default { title: 'Shop/Button', component: Button };

// They look the same, so only the story tells their comments apart.
export const Plain = { args: { label: 'Buy' } };
export const InBasket = { args: { label: 'Buy' } };
