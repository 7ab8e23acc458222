import { defineConfig } from '@rsbuild/core';
import { pluginReact } from '@rsbuild/plugin-react';

export default defineConfig({
  source: { entry: { index: './src/main.jsx' } },
  html: { mountId: 'app' },
  plugins: [pluginReact()],
});
