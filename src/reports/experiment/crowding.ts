/** Says what would help a plot that has too many curves to read. */
import { panelDraws, PLOT_KINDS } from '../../experiments/plots';
import { cellsOf, MOST_CURVES } from '../../experiments/plots/facets';
import { namesOf, type Finding } from '../../experiments/results/findings';
import type { PanelKeys } from '../../experiments/spec/panel-keys';
import { standardFacet } from '../../experiments/spec/resolve-facets';
import type { Experiment } from '../../experiments/spec/setting';
import { formatCount } from '../../model/core/format';
import type { Notice } from '../../model/core/notice';

function adviceFor(panel: PanelKeys, findings: Finding[]): string | undefined {
  const { axisKey, settingsBy } = PLOT_KINDS[panel.kind];
  const drawn = findings.filter((finding) => panelDraws(panel, finding));
  if (settingsBy !== 'marker' || drawn.length <= MOST_CURVES) {
    return undefined;
  }
  const along = axisKey?.(panel, Object.keys(drawn[0].setting.swept));
  const curves = Math.max(
    ...cellsOf(drawn, panel.facet ?? []).map(
      ({ members }) => new Set(namesOf(members, along === undefined ? [] : [along])).size,
    ),
  );
  if (curves <= MOST_CURVES) {
    return undefined;
  }
  const { facet, curves: fewest } = standardFacet(panel, [
    ...new Set(drawn.map(({ setting }) => setting)),
  ]);
  const keys = facet.map((key) => JSON.stringify(key)).join(', ');
  const remedy =
    fewest < curves
      ? `"facet": [${keys}] would split it into panels.`
      : 'No facets that fit a page would help. Pick some "cases" or "methods", or use "tables".';
  return `has ${formatCount(curves)} curves on one axis. ${remedy}`;
}

export function crowdingNotices({ plots }: Experiment, findings: Finding[]): Notice[] {
  return plots.flatMap(({ id, panels }) => {
    const advice = panels.length === 1 && adviceFor(panels[0], findings);
    return advice ? [{ code: 'crowded-plot', message: `The plot "${id}" ${advice}` }] : [];
  });
}
