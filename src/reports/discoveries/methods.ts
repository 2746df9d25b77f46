/** A paragraph for a paper's methods section, with all that is needed to repeat the analysis. */
import { countOf, formatCount, formatNumber, formatPercent, listOf } from '../../model/core/format';
import type { DiscoveryList } from '../../model/discoveries/list';
import {
  KNOCKOFF_FOLDS,
  type ProcedureName,
  type ProcedureSpec,
  procedurePhrase,
} from '../../model/discoveries/procedures';
import type { DiscoveryResult } from '../../model/discoveries/result';
import { percent } from './headline';

const T_TESTS =
  'It was applied to the two-sided t-tests of the least squares fit of all variables.';

function knockoffDetails(spec: ProcedureSpec, { draws }: DiscoveryList, lambda: string): string {
  const statistic =
    spec.statistic === 'entry'
      ? 'Each variable was compared with its knockoff by the λ at which it enters the Lasso path.'
      : `Each variable was compared with its knockoff by the size of its Lasso coefficient, ${lambda}.`;
  if (spec.derandomize) {
    return (
      `${statistic} The e-values of ${countOf(draws.done, 'draw')} of knockoffs, each at half the ` +
      'level, were averaged (Ren and Barber 2024).'
    );
  }
  const frequencies =
    draws.done > 1 ? ` Frequencies are over ${formatCount(draws.done)} draws.` : '';
  return `${statistic} The list is that of the first draw, at the knockoff+ threshold.${frequencies}`;
}

const DETAILS: Record<
  ProcedureName,
  { source: string; describe(spec: ProcedureSpec, list: DiscoveryList): string }
> = {
  bh: { source: 'Benjamini and Hochberg 1995', describe: () => T_TESTS },
  by: { source: 'Benjamini and Yekutieli 2001', describe: () => T_TESTS },
  knockoffs: {
    source: 'Barber and Candès 2015',
    describe: (spec, list) =>
      'The knockoffs were of maximum entropy (Spector and Janson 2022). ' +
      knockoffDetails(
        spec,
        list,
        'at λ equal to the estimated noise level for columns of unit norm',
      ),
  },
  'model-x': {
    source: 'Candès, Fan, Janson and Lv 2018',
    describe: (spec, list) =>
      'The knockoffs were Gaussian and of maximum entropy (Spector and Janson 2022), for the sample ' +
      'correlation matrix, shrunk as by Ledoit and Wolf (2004) unless there were twice as many rows ' +
      'as variables. ' +
      knockoffDetails(spec, list, `at the λ of least squared error over ${KNOCKOFF_FOLDS} folds`),
  },
  stability: {
    source: 'Meinshausen and Bühlmann 2010; Shah and Samworth 2013',
    describe: ({ perHalf = 0, cutoff }, { draws }) =>
      `The rows were split in two ${countOf(draws.done, 'time')}, and the first ` +
      `${countOf(perHalf, 'variable')} of the Lasso path taken from each half.` +
      (cutoff === undefined
        ? ' The cutoff was the lowest whose bound on the expected number of false variables was ' +
          'within that share of the list.'
        : ''),
  },
};

function opening(result: DiscoveryResult, { fdr, variables }: DiscoveryList): string {
  const { spec } = result.evidence;
  const level =
    spec.cutoff === undefined
      ? `a false discovery rate of ${formatNumber(fdr)}`
      : `a cutoff of ${percent(spec.cutoff)}`;
  const adjusted = [
    ...(result.intercept ? ['an intercept'] : []),
    ...result.covariates,
    ...result.dependent.map((j) => result.names[j]),
  ];
  return (
    `Variables were selected from ${countOf(variables.length, 'candidate')} on ` +
    `${countOf(result.n, 'observation')}, at ${level}, by ${procedurePhrase(spec)} ` +
    `(${DETAILS[spec.name].source}), ` +
    (adjusted.length > 0 ? `adjusting for ${listOf(adjusted, 12)}.` : 'with no intercept.')
  );
}

function calibrationSentence({ isBinary }: DiscoveryResult, list: DiscoveryList): string {
  if (!list.calibration) {
    return '';
  }
  const { replicates, signals, explained } = list.calibration;
  const planted =
    signals === 0
      ? 'no signal, as the fit to the data has none'
      : `${countOf(signals, 'signal')} at random columns, sized like those of the fit to the data ` +
        `and explaining ${formatPercent(explained, 0)} of the variance`;
  const noise = isBinary
    ? 'the two classes drawn at random about that mean'
    : 'resampled residuals';
  return (
    `For calibration, ${countOf(replicates, 'response')} were simulated on the same design, with ` +
    `${planted}, and with ${noise}.`
  );
}

/** Which cross-validation gave λ_min and λ_1se, since other folds give others. */
export function foldsPhrase({ foldsFile, seed }: DiscoveryResult, count: number): string {
  return foldsFile === undefined
    ? `${count} folds drawn with seed ${seed}`
    : `the ${count} folds in ${foldsFile}`;
}

export function methodsParagraph(result: DiscoveryResult, list: DiscoveryList): string {
  const { spec } = result.evidence;
  const sentences = [
    opening(result, list),
    result.isAutomatic &&
      'The procedure was chosen from the shape of the design and the kind of response alone.',
    DETAILS[spec.name].describe(spec, list),
    result.guarantee.explanation,
    list.lasso &&
      'For comparison, the Lasso was cross-validated by squared error over ' +
        `${foldsPhrase(result, list.lasso.folds)}.`,
    calibrationSentence(result, list),
    `All was computed by Lasso Lens ${result.version}, with seed ${result.seed}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}
