import { createRoot } from 'react-dom/client';
import { Shop } from './Shop.jsx';

const root = createRoot(document.querySelector('#app'));
root.render(<Shop />);
if (import.meta.webpackHot) import.meta.webpackHot.accept('./Shop.jsx', () => root.render(<Shop />));
