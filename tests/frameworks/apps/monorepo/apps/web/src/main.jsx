import { Canvas } from '@react-three/fiber';
import { Badge } from '@shop/ui';
import { createRoot } from 'react-dom/client';

function Shop() {
  return (
    <main>
      <Badge tone="new" />
      <Canvas>
        <mesh onAfterRender={() => (document.title = 'Drawn')}>
          <boxGeometry />
          <line />
        </mesh>
      </Canvas>
    </main>
  );
}

createRoot(document.querySelector('#app')).render(<Shop />);
