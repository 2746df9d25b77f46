/** Options as the editor's views call them. */
import { type Advice, adviceInTerms, type Terms } from '../core/remedy';
import { controlOf } from './data-options';

/** An option that has no control among the reader's is called by its key, in words. */
export const controlTerms: Terms = (option, value = true) => {
  const words = option.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  const { label, ticked } = controlOf(option) ?? { label: words };
  if (value === true || value === ticked) {
    return `“${label}”`;
  }
  return `“${label}: ${value === false ? 'No' : [value].flat().join(', ')}”`;
};

export function withControls(advice: Advice): string {
  return adviceInTerms(advice, controlTerms);
}
