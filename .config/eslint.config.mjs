// For the JavaScript driver. tsc checks its names and types.
import js from '@eslint/js';

export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: 'commonjs' },
    rules: { 'no-undef': 'off', eqeqeq: 'error', 'prefer-const': 'error', 'max-len': ['error', 120] },
  },
];
