const HtmlPlugin = require('html-webpack-plugin');

module.exports = (_, { mode }) => ({
  entry: './src/main.jsx',
  devtool: mode === 'development' && 'source-map',
  module: {
    rules: [
      {
        test: /\.[jt]sx$/,
        loader: 'esbuild-loader',
        options: { target: 'es2022', jsx: 'automatic', jsxDev: mode === 'development' },
      },
    ],
  },
  plugins: [new HtmlPlugin({ templateContent: '<link rel="icon" href="data:,"><div id="app"></div>' })],
  // The whole folder is served, so nothing but the plugin keeps `.remarq/` private.
  devServer: { static: { directory: __dirname, watch: false, staticOptions: { dotfiles: 'allow' } } },
});
