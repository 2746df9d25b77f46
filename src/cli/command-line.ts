/** The line to type for a set of choices, which the editor's Copy as Command gives. */
import type { CommandChoices } from '../model/data/data-options';
import { flagWords, shellWord } from './terms';

/** In single quotes, PowerShell takes only the quote itself, straight or curly, as special. */
function powerShellWord(text: string): string {
  return /^(--)?[\w][\w-]*$/.test(text) && !/^\d/.test(text)
    ? text
    : `'${text.replace(/['‘’‚‛]/g, '$&$&')}'`;
}

export function commandLine(
  { name, path, options }: CommandChoices,
  shell: 'posix' | 'powershell',
): string {
  const file = path.startsWith('-') ? `./${path}` : path;
  const flags = Object.entries(options).flatMap(([key, value]) =>
    value === undefined ? [] : flagWords(key, value),
  );
  return ['lasso-lens', name, file, ...flags]
    .map(shell === 'posix' ? shellWord : powerShellWord)
    .join(' ');
}
