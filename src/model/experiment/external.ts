/** What the shells and the preview know of a method that the user runs elsewhere. */

/** The codes of the errors that running the method, on data written afresh, would mend. */
export const NEEDS_RESULTS = {
  noFile: 'results-missing',
  otherData: 'results-of-other-data',
  missingDraws: 'results-incomplete',
};

export function needsResults(code: unknown): boolean {
  return Object.values<unknown>(NEEDS_RESULTS).includes(code);
}

export const STARTER_LANGUAGES = { r: 'R', python: 'Python' };

export type StarterLanguage = keyof typeof STARTER_LANGUAGES;
