/** The TeX commands that labels may use, with the characters that they stand for. */

function table(entries: string): Map<string, string> {
  const pairs = entries.trim().split(/\s+/);
  return new Map(pairs.map((pair) => [`\\${pair.slice(0, -1)}`, pair.slice(-1)]));
}

/** Where two commands give one character, the later is the one written back to TeX. */
export const SYMBOLS = table(`
  alphaα betaβ gammaγ deltaδ epsilonε varepsilonε zetaζ etaη thetaθ varthetaϑ iotaι kappaκ lambdaλ
  muμ nuν xiξ piπ rhoρ varsigmaς sigmaσ tauτ upsilonυ phiϕ varphiφ chiχ psiψ omegaω
  GammaΓ DeltaΔ ThetaΘ LambdaΛ XiΞ PiΠ SigmaΣ UpsilonΥ PhiΦ PsiΨ OmegaΩ
  leq≤ le≤ geq≥ ge≥ neq≠ ne≠ approx≈ sim∼ in∈ rightarrow→ to→ times× cdot· pm±
  star⋆ ast∗ infty∞ ellℓ sum∑ prime′ ldots… dots… partial∂ surd√
`);

/** Commands that are written back in another spelling, since LaTeX has them only with a package. */
export const ALIASES = new Map([
  ['\\lVert', '\\|'],
  ['\\rVert', '\\|'],
  ['\\Vert', '\\|'],
  ['\\lvert', '|'],
  ['\\rvert', '|'],
  ['‖', '\\|'],
  ['−', '-'],
  ['%', '\\%'],
  ['\\text', '\\textrm'],
  ['\\operatorname', '\\mathrm'],
]);

/** Commands that give upright text. */
export const WORDS = new Map([
  ...['log', 'ln', 'exp', 'min', 'max'].map((word) => [`\\${word}`, word] as const),
  ...[...'%{}_#&$'].map((character) => [`\\${character}`, character] as const),
  ['\\|', '‖'],
  ['\\,', '\u2009'],
  ['\\;', ' '],
  ['\\ ', ' '],
  ['\\quad', '\u2003'],
  ['\\!', ''],
]);

/** Each as the combining character that follows its letter. */
export const ACCENTS = new Map([
  ['\\hat', '\u0302'],
  ['\\tilde', '\u0303'],
  ['\\bar', '\u0304'],
]);

export const COMMAND_OF = new Map([...SYMBOLS].map(([command, symbol]) => [symbol, command]));
