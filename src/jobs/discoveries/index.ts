import { loadDataset } from '../../data/dataset';
import { refuseWeights } from '../../data/design/weights';
import { type PathFdrProblem, preparePathFdr, sumPathFdr } from '../../discoveries/path-fdr';
import type { Report } from '../../model/core/report';
import type { DataSource } from '../../model/data/data-options';
import type { DiscoveryResult } from '../../model/discoveries/result';
import { type JobContext, ready } from '../job';
import { draws, lasso, pathFdrTerms, planting, replicate } from './batches';
import { planDiscoveries } from './plan';

async function planPathFdr(
  { source, lambdas }: { source: DataSource; lambdas: number[] },
  { monitor }: JobContext,
): Promise<PathFdrProblem> {
  const dataset = await loadDataset(source, monitor);
  refuseWeights(dataset, 'The estimate of the FDR holds only for rows that count alike.');
  return preparePathFdr(dataset.data, dataset.settings, lambdas, monitor);
}

async function report({ result, fdr }: { result: DiscoveryResult; fdr: number }): Promise<Report> {
  const { discoveryReport } = await import('../../reports/discoveries/report');
  return discoveryReport(result, fdr);
}

export const jobs = {
  ready,
  plan: planDiscoveries,
  draws,
  lasso,
  planting,
  replicate,
  report,
  planPathFdr,
  pathFdrTerms,
  sumPathFdr: ({ count, terms }: { count: number; terms: Float64Array[] }) =>
    sumPathFdr(count, terms),
};
