import { createTheme, ThemeProvider } from '@mui/material/styles';
import { createContext, memo } from 'react';
import { createPortal } from 'react-dom';

const Session = createContext(null);
const theme = createTheme();

export const Shell = ({ children }) => (
  <Session.Provider value="guest">
    <ThemeProvider theme={theme}>{children}</ThemeProvider>
  </Session.Provider>
);

export const Card = memo(({ title, children }) => (
  <article className="card">
    <h2>{title}</h2>
    {children}
  </article>
));

export const Row = ({ children }) => <div style={{ display: 'flex', gap: 4 }}>{children}</div>;

export const Toast = ({ children }) => createPortal(<aside>{children}</aside>, document.body);
