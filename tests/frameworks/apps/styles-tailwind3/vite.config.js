import react from '@vitejs/plugin-react';
import tailwind from 'tailwindcss3';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  css: { postcss: { plugins: [tailwind()] } },
});
