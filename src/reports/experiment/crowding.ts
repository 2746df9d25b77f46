/** Says which `facet` would help a plot that has too many curves to read. */
import { panelDraws, PLOT_KINDS } from '../../experiments/plots';
import { MOST_CURVES } from '../../experiments/plots/facets';
import { namesOf, type Finding } from '../../experiments/results/findings';
import type { PanelKeys } from '../../experiments/spec/panel-keys';
import { standardFacet } from '../../experiments/spec/resolve-facets';
import type { Experiment } from '../../experiments/spec/setting';
import { formatCount } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';

function adviceFor(panel: PanelKeys, findings: Finding[]): string | undefined {
  const { axisKey, marksSettings } = PLOT_KINDS[panel.kind];
  const drawn = findings.filter((finding) => panelDraws(panel, finding));
  const drawsCurves = marksSettings ?? axisKey !== undefined;
  if (panel.facet || !drawsCurves || drawn.length <= MOST_CURVES) {
    return undefined;
  }
  const along = axisKey?.(panel, Object.keys(drawn[0].setting.swept));
  const curves = new Set(namesOf(drawn, along === undefined ? [] : [along])).size;
  const { facet } = standardFacet(panel, [...new Set(drawn.map(({ setting }) => setting))]);
  const keys = facet.map((key) => JSON.stringify(key)).join(', ');
  return curves > MOST_CURVES && facet.length > 0
    ? `has ${formatCount(curves)} curves on one axis. "facet": [${keys}] would split it into panels.`
    : undefined;
}

export function crowdingNotices({ plots }: Experiment, findings: Finding[]): Notice[] {
  return plots.flatMap(({ id, panels }) => {
    const advice = panels.length === 1 && adviceFor(panels[0], findings);
    return advice ? [{ code: 'crowded-plot', message: `The plot "${id}" ${advice}` }] : [];
  });
}
