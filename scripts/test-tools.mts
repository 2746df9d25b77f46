/** Makes sure of the programs that the tests need, before any time is spent on them. */
import { requireBrowser } from './tools/browser.mts';
import { findCodeServer } from './tools/code-server.mts';
import { aptInstall, findProgram } from './tools/programs.mts';

const TEX_PACKAGES = ['texlive-latex-base', 'texlive-pictures', 'poppler-utils'];

try {
  if (findCodeServer()) {
    requireBrowser();
  }
  // TeX is large, so only CI installs it. Elsewhere its tests say that they were left out.
  if (process.env.CI && !(findProgram('pdflatex') && findProgram('pdftoppm'))) {
    aptInstall(TEX_PACKAGES);
  }
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
