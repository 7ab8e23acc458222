import { Canvas } from '@react-three/fiber';
import { Badge } from '@shop/ui';
import { createRoot } from 'react-dom/client';
import { AudioListener } from 'three';

const listener = new AudioListener();

function Shop() {
  return (
    <main>
      <Badge tone="new" />
      <div>
        <Canvas>
          <mesh onAfterRender={() => (document.title = 'Drawn')}>
            <boxGeometry />
            <line />
          </mesh>
          <audio args={[listener]} />
        </Canvas>
      </div>
    </main>
  );
}

createRoot(document.querySelector('#app')).render(<Shop />);
