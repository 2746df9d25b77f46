import { buildPlan } from '../../experiments/run/plan';
import { InputError } from '../../model/core/errors';
import type { DiagramExperiment, DiagramQuestion } from '../../model/protocol/diagram';
import { experimentDrafts, type ExperimentDraft } from '../../reports/theory/experiment';
import type { JobContext } from '../job';

export interface DiagramRequest {
  question: DiagramQuestion;
  kind: DiagramExperiment;
}

/** The closest experiment to the diagram that the memory allows. */
export async function fromDiagram(
  { question, kind }: DiagramRequest,
  { monitor }: JobContext,
): Promise<ExperimentDraft> {
  for (const draft of experimentDrafts(question, kind)) {
    try {
      await buildPlan({ text: JSON.stringify(draft.file) }, monitor);
      return draft;
    } catch (error) {
      if (!(error instanceof InputError && error.code === 'too-large')) {
        throw error;
      }
    }
  }
  throw new InputError(
    'No design with these ratios is small enough to simulate. Bring δ and ε nearer to 1.',
    { code: 'too-large' },
  );
}
