import { createRoot } from 'react-dom/client';
import { Shop } from './Shop.jsx';

createRoot(document.querySelector('#app')).render(<Shop />);
