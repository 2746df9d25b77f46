import * as z from 'zod';
import { declareOutputs } from '../../export/outputs';
import { render } from '../../export/render';
import { scenarioSchema, shareSchema } from '../../model/theory/scenario';
import { defineCommand } from '../command';
import { chooseFigure, figureOutput, figureOutputShape } from '../figure-output';
import { textTable } from '../text';

export const command = defineCommand({
  options: z.object({
    ...scenarioSchema.shape,
    tpp: z.array(shareSchema('A TPP')).min(1).optional().meta({
      valueName: 'u,…',
      description: 'The TPPs to answer. The default is round values up to the largest.',
    }),
    fdp: shareSchema('An FDP').optional().meta({
      valueName: 'q',
      description: 'Reports the best TPP at this FDP, and the fewest rows for each of --tpp.',
    }),
    ...figureOutputShape,
  }),

  async run({ options, runner }) {
    const request = { scenario: options, tpps: options.tpp, fdp: options.fdp };
    const outputs = figureOutput(options, async () => {
      const figures = await runner.run('theory.boundaryFigures', request);
      return chooseFigure(figures, options.plot ?? figures[0]?.id);
    });
    const save = await declareOutputs(outputs, { render, force: options.force });
    const answer = await runner.run('theory.boundary', request);
    const written = await save(answer);

    const blocks = answer.blocks.map((block) =>
      typeof block === 'string' ? block : textTable(block.headers, block.rows),
    );
    return {
      json: { ...answer.values, files: written.files },
      text: () => blocks.join('\n\n'),
      notices: answer.notices,
      written,
    };
  },
});
