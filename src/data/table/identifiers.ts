/** The signs that a column labels rows rather than measures them. */

/** The names that pandas, R and readr give to an index, or none at all. */
export function isIndexName(name: string): boolean {
  return /^(|Unnamed: 0(\.\d+)?|\.\.\.1|row[._ ]?names?)$/i.test(name);
}

const NUMBERED = 'id|patient|subject|participant|respondent|record|row|sample|serial|account|obs';

const IDENTIFIER_NAMES = [
  /(^|[\s._-])id$|^id[\s._-]/i,
  /[a-z]I[Dd]$/,
  new RegExp(`^(${NUMBERED}|index|idx|instant|seqn|nr|mrn)\\.?$`, 'i'),
  // In capitals it is nitric oxide.
  /^[Nn]o\.?$/,
  new RegExp(`^(${NUMBERED}|case|pat|subj|sl|sr|s)[\\s._-]*(number|num|no|nr|#)\\.?$`, 'i'),
  new RegExp(
    `^#?(${NUMBERED}|case|[cefipsu]|uu|hh|pt|pat|sub|subj|usubj|user|person|study)id$`,
    'i',
  ),
];

/** "id", "Patient ID", "subjectID", "case no.", PLINK's "IID", NHANES's "SEQN"; not "lipid". */
export function isIdentifierName(name: string): boolean {
  return IDENTIFIER_NAMES.some((pattern) => pattern.test(name));
}

/** What heads the names in a file of coefficients. */
export function isNamesHeading(name: string): boolean {
  return /^(names?|variables?|terms?|features?|predictors?)$/i.test(name);
}

/** Whole numbers, each larger than the last: row numbers, perhaps of a subset. */
export function isRising(texts: readonly string[]): boolean {
  return texts.every(
    (text, i) => /^\d+$/.test(text) && (i === 0 || Number(text) > Number(texts[i - 1])),
  );
}

/** Whether texts run 0, 1, 2, … or 1, 2, 3, …, as R's and pandas' row labels do by default. */
export function countsRows(labels: { text(row: number): string }, rows: number): boolean {
  const start = labels.text(0) === '0' ? 0 : 1;
  let row = 0;
  while (row < rows && labels.text(row) === String(start + row)) {
    row++;
  }
  return row === rows;
}
