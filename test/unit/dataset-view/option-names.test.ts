import { expect, it } from 'vitest';
import { inViewTerms } from '../../../webview/dataset/option-names';

it.each([
  ['Drop them with --missing drop-rows.', 'Drop them with “Drop incomplete rows”.'],
  ['Use --header or --no-header.', 'Use “Header” or “Header: No”.'],
  ['Use --no-row-names, or --skip-last 1.', 'Use “Row labels: No”, or “Skip last rows” 1.'],
  ['No column "--skip" or --constructor.', 'No column "--skip" or --constructor.'],
])('names the view’s controls in: %s', (message, expected) => {
  expect(inViewTerms({ message }).message).toBe(expected);
});
