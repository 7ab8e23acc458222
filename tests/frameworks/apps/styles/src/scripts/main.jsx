import styled from '@emotion/styled';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Chip from '@mui/material/Chip';
import { createTheme, ThemeProvider } from '@mui/material/styles';
import TextField from '@mui/material/TextField';
import Typography from '@mui/material/Typography';
import { createRoot } from 'react-dom/client';
import { Action, RoundAction, Row } from './parts.js';

const theme = createTheme({
  components: {
    MuiChip: {
      styleOverrides: {
        root: {
          borderRadius: 3,
          fontWeight: 600,
        },
      },
    },
  },
});

const Badge = styled('span')(({ urgent }) => ({
  fontSize: 11,
  backgroundColor: urgent ? '#fcc' : '#cfc',
  '&:focus': {
    outline: '2px solid #00f',
  },
}));

const captionSx = {
  letterSpacing: '2px',
};

function Order({ number }) {
  return (
    <Box
      className="order"
      sx={{
        p: 2,
        bgcolor: 'grey.100',
        display: 'flex',
        width: { xs: 300, md: 900 },
      }}
    >
      <Typography className="caption" sx={captionSx}>Order {number}</Typography>
      <Badge className="badge">Packed</Badge>
      <Chip label="Paid" />
      <Button className="ship" variant="contained" sx={{ ml: 3 }}>Ship</Button>
      <TextField size="small" sx={{ padding: 1 }} />
    </Box>
  );
}

createRoot(document.getElementById('app')).render(
  <ThemeProvider theme={theme}>
    <Row>
      <Action id="plain">Save</Action>
      <Action id="loud" $loud $tone="#800">Delete</Action>
      <RoundAction id="round">Share</RoundAction>
    </Row>
    {[1, 2, 3, 4, 5].map((number) => <Order key={number} number={number} />)}
  </ThemeProvider>,
);
