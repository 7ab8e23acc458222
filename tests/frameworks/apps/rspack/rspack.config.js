import { defineConfig } from '@rspack/cli';
import { rspack } from '@rspack/core';

const development = process.env.NODE_ENV === 'development';
const jsc = {
  parser: { syntax: 'typescript', tsx: true },
  transform: { react: { runtime: 'automatic', development } },
};

export default defineConfig({
  entry: './src/main.jsx',
  module: { rules: [{ test: /\.[jt]sx$/, loader: 'builtin:swc-loader', options: { jsc } }] },
  plugins: [
    new rspack.HtmlRspackPlugin({
      templateContent: '<head><link rel="icon" href="data:,"></head><body><div id="app"></div></body>',
    }),
  ],
});
