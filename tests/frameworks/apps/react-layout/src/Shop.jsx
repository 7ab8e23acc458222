import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import { Card, Row, Shell, Toast } from './kit.jsx';

const Home = () => (
  <main>
    <section style={{ display: 'grid', gap: 8 }}>
      {['One', 'Two', 'Three'].map((name) => (
        <Card key={name} title={name}>
          <p>About {name}</p>
        </Card>
      ))}
    </section>
    <Row>
      <em>Handed down</em>
      <em>Beside it</em>
    </Row>
    <Stack direction="row">
      <Button color="error">Cancel</Button>
      <Button>Save</Button>
    </Stack>
    <Toast>In a portal</Toast>
  </main>
);

export const Shop = () => (
  <Shell>
    <Home />
  </Shell>
);
