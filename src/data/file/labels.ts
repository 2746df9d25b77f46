/** The signs that a column labels rows rather than measures them. */

/** The names that pandas, R and readr give to an index, or none at all. */
export function isIndexName(name: string): boolean {
  return /^(|Unnamed: 0(\.\d+)?|\.\.\.1|row[._ ]?names?)$/i.test(name);
}

/** "id", "Patient ID", "sample_id", "subjectID" and the like; not "lipid". */
export function isIdentifierName(name: string): boolean {
  const word = /(^|[\s._-])id$|^(index|obs|row|sample|subject|patient|nr\.?|no\.)$/i;
  return word.test(name) || /[a-z]I[Dd]$/.test(name);
}

/** Whole numbers, each larger than the last: row numbers, perhaps of a subset. */
export function isRising(texts: readonly string[]): boolean {
  return texts.every(
    (text, i) => /^\d+$/.test(text) && (i === 0 || Number(text) > Number(texts[i - 1])),
  );
}
