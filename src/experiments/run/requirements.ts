/** What an experiment's plots and tables ask of each run. */
import { measureOf } from '../measures';
import { type MethodSpec, namesFor } from '../methods';
import { panelDraws, panelPicks, PLOT_KINDS } from '../plots';
import type { Experiment, Setting } from '../spec/setting';
import type { Demand, PathRequirements } from './prepared-setting';

function measureDemands(names: readonly string[], method: MethodSpec): Demand[] {
  return names
    .map(measureOf)
    .filter((measure) => measure.appliesTo(method))
    .map(({ demand }) => demand);
}

function plotDemands({ plots }: Experiment, setting: Setting, method: MethodSpec): Demand[] {
  return plots
    .flatMap((plot) => plot.panels)
    .filter((panel) => panelDraws(panel, { setting, method }))
    .flatMap((panel) => {
      const kind = PLOT_KINDS[panel.kind];
      return [
        { readsTo: kind.readsTo, ...kind.requires?.(panel) },
        ...measureDemands(kind.measures?.(panel) ?? [], method),
      ];
    });
}

/** A reference is measured whether or not it has a row. */
function tableDemands({ tables }: Experiment, setting: Setting, method: MethodSpec): Demand[] {
  return tables.flatMap((table) => {
    const { reference } = table;
    const isReference = reference !== undefined && namesFor(method).includes(reference);
    const isListed = panelPicks(isReference ? { cases: table.cases } : table, { setting, method });
    return isListed ? measureDemands(table.measures, method) : [];
  });
}

/** Each once, in an order that does not depend on who asked first. */
function distinct<Asked>(all: Asked[], nameOf: (asked: Asked) => string): Asked[] {
  const byName = new Map(all.map((asked) => [nameOf(asked), asked]));
  return [...byName].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, asked]) => asked);
}

/** All that is asked of this method in this setting. */
export function requirementsOf(
  setting: Setting,
  method: MethodSpec,
  experiment: Experiment,
): PathRequirements {
  const asked = [plotDemands, tableDemands].flatMap((of) => of(experiment, setting, method));
  const reads = asked.map(({ readsTo }) => readsTo);
  const stopsEarly = reads.includes('first-false') && !reads.includes('full-power');
  const places = distinct(
    asked.flatMap((one) => one.places ?? []),
    ({ at, value }) => `${at}:${value}`,
  );
  const ofDraw = distinct(
    asked.flatMap((one) => one.ofDraw ?? []),
    ({ of, value }) => `${of}:${value}`,
  );
  const [gradientsAtTpp] = asked.flatMap((one) => one.gradientsAtTpp ?? []);
  return {
    fullPower: !(stopsEarly && experiment.ownPlots),
    paths: Math.max(0, ...asked.map(({ paths = 0 }) => paths)),
    wholePaths: Math.max(0, ...asked.map(({ wholePaths = 0 }) => wholePaths)),
    byLambda: asked.some(({ byLambda }) => byLambda),
    crossValidation: asked.some(({ crossValidation }) => crossValidation),
    basisPursuit: asked.some(({ basisPursuit }) => basisPursuit),
    ...(places.length > 0 && { places }),
    ...(ofDraw.length > 0 && { ofDraw }),
    ...(gradientsAtTpp && { gradientsAtTpp }),
  };
}
