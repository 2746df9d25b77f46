/** A report on work that is under way, or was cancelled, says how much of it there is. */
import { formatCount } from '../../model/core/format';
import type { Report } from '../../model/core/report';
import type { DiscoveryList } from '../../model/discoveries/list';

function partOf(done: number, planned: number, what: string): string | undefined {
  return done < planned ? `${formatCount(done)} of ${formatCount(planned)} ${what}` : undefined;
}

/** Such as "12 of 50 draws". Undefined once all are done. */
export function drawsDone({ draws, procedure }: DiscoveryList): string | undefined {
  return partOf(draws.done, draws.planned, procedure === 'stability' ? 'splits' : 'draws');
}

/** `replicates` is the number that its calibration, if it has one, is to reach. */
export function markPartial(report: Report, list: DiscoveryList, replicates: number): Report {
  const draws = drawsDone(list);
  const calibrated = partOf(list.calibration?.replicates ?? replicates, replicates, 'replicates');
  const provisional = list.draws.settled ? '' : `Provisional, from ${draws}. `;
  const unfinished = calibrated ? ` That rests on only ${calibrated}.` : '';

  const facts = [...report.facts];
  if (draws) {
    const bearing = list.draws.settled
      ? 'The rest change the shares of draws, but not the list.'
      : 'The rest may change the list.';
    facts.push(['Done so far', `${draws}. ${bearing}`]);
  }
  return {
    ...report,
    tone: provisional && report.tone === 'good' ? 'warning' : report.tone,
    headline: provisional + report.headline + unfinished,
    facts,
    figures: report.figures.map((figure) => ({
      ...figure,
      description: provisional + figure.description,
    })),
  };
}
