// Not a module: Tailwind 3 would not load that again after an edit.
module.exports = {
  content: ['./src/**/*.jsx'],
  theme: {
    extend: {
      colors: {
        brand: {
          DEFAULT: '#2a6f4e',
          100: '#e3f2ea',
        },
        surface: 'hsl(var(--surface))',
      },
      borderRadius: {
        card: '14px',
      },
    },
  },
};
