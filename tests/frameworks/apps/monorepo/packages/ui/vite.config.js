export default { build: { lib: { entry: 'Badge.jsx', formats: ['es'] } } };
