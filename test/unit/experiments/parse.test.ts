import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { experimentJsonSchema } from '../../../src/experiments/spec/schema';
import { checkExperiment, parseExperiment } from '../../../src/experiments/spec/parse';
import * as template from '../../../src/experiments/spec/template';
import { SMALL } from './support';

const parse = (keys, file?) => parseExperiment({ text: JSON.stringify(keys), file });

/** The first problem's message, and the text that it underlines. */
function problemIn(keys) {
  const text = typeof keys === 'string' ? keys : JSON.stringify({ ...SMALL, ...keys });
  const [{ message, offset, length }] = checkExperiment({ text }).problems;
  return { message, at: text.slice(offset, offset + length) };
}

const signal = (keys) => ({ signal: { ...SMALL.signal, ...keys } });
const design = (keys) => ({ design: { ...SMALL.design, ...keys } });

describe('an experiment file', () => {
  it('gets its defaults', () => {
    const [setting] = parse({ ...SMALL, replicates: undefined }).settings;
    expect(setting).toMatchObject({
      design: { kind: 'gaussian', variance: 1 / 40, sampling: 'matrix' },
      sigma: 1,
      methods: [{ name: 'lasso' }],
      replicates: 100,
      seed: 1,
    });
  });

  it('may have comments, trailing commas, CRLF and a byte-order mark', () => {
    const text = `\uFEFF// mine\r\n${JSON.stringify(SMALL).slice(0, -1)}, /* last */ }`;
    expect(parseExperiment({ text })).toEqual(parse(SMALL));
  });

  it('multiplies the sweep out within each case', () => {
    const { settings } = parse({
      ...SMALL,
      cases: [{ label: 'a' }, { label: 'b', design: { p: 80 } }],
      sweep: { 'design.n': [20, 50], 'signal.effects[0].value': [1, 2] },
    });
    expect(
      settings.map((s) => [s.case, s.design.n, s.design.p, s.signal.effects[0].value].join()),
    ).toEqual(
      ['a,20,60', 'a,50,60', 'b,20,80', 'b,50,80'].flatMap((row) => [`${row},1`, `${row},2`]),
    );
    expect(settings[2].design.variance).toBe(1 / 50);
  });

  it('lets a case change the kind of design, or k for ε', () => {
    const [setting] = parse({
      ...SMALL,
      ...design({ sampling: 'gram' }),
      cases: [{ label: 'a', design: { kind: 'ar1', rho: 0.5 }, signal: { epsilon: 0.1 } }],
    }).settings;
    expect(setting.design).toEqual({ kind: 'ar1', n: 40, p: 60, variance: 1 / 40, rho: 0.5 });
    expect(setting.signal.size).toEqual({ epsilon: 0.1 });
  });

  it("sweeps a method's option", () => {
    const { settings } = parse({
      ...SMALL,
      methods: ['mcp'],
      sweep: { 'methods.0.gamma': [2, 5] },
    });
    expect(settings.map(({ methods }) => methods[0].gamma)).toEqual([2, 5]);
  });

  it('reads paths from its own folder', () => {
    const folder = path.resolve('paper');
    const { settings, plots } = parse(
      {
        ...SMALL,
        design: { kind: 'file', path: 'x.csv', exclude: ['id'] },
        plots: [{ kind: 'paths', outputs: ['figures/a.pdf'] }],
      },
      path.join(folder, 'a.lasso.json'),
    );
    expect(settings[0].design.source).toEqual({
      path: path.join(folder, 'x.csv'),
      exclude: ['id'],
    });
    expect(plots[0].outputs).toEqual([path.join(folder, 'figures', 'a.pdf')]);
  });

  it('names the line and column of a fault', () => {
    const text = '{\n  "design": { "n": 5, "p": 5 },\n  "sigmma": 1\n}';
    expect(() => parseExperiment({ text, name: 'a.lasso.json' })).toThrow(
      'a.lasso.json, line 3, column 3: Unknown key "sigmma". Did you mean "sigma"?',
    );
  });

  it.each([
    [design({ n: 2.5 }), '"n"', /"design.n" must be a whole number/],
    [design({ n: undefined }), '"design"', /needs "n"/],
    [design({ kind: 'gauss' }), '"kind"', /must be one of "gaussian"/],
    [design({ rho: 0.5 }), '"rho"', /but not "rho"/],
    [design({ kind: 'ar1', rho: 0.5, sampling: 'gram' }), '"sampling"', /independent Gaussian/],
    [design({ kind: 'equicorrelated', rho: -0.5 }), '"rho"', /at least 0/],
    [signal({ k: 61 }), '"k"', /at most p = 60/],
    [signal({ epsilon: 0.1 }), '"epsilon"', /not both/],
    [signal({ effects: [{ value: 0 }] }), '"value"', /cannot be 0/],
    [signal({ effects: [{ value: 1e200 }] }), '"value"', /1e30/],
    [signal({ k: undefined, positions: ['V1', 'V61'] }), '"V61"', /V1 to V60/],
    [{ sigma: -1 }, '"sigma"', /0 or above/],
    [{ sigma: 1, response: 'binary' }, '"sigma"', /no "sigma"/],
    [{ methods: ['laso'] }, '"laso"', /"lasso"/],
    [{ methods: [{ name: 'mcp', gama: 2 }] }, '"gama"', /Did you mean "gamma"/],
    [{ methods: [{ name: 'mcp', gamma: 1 }] }, '"gamma"', /above 1/],
    [{ ...design({ sampling: 'gram' }), methods: ['mcp'] }, '"mcp"', /"matrix"/],
    [{ sweep: { 'signal.k': [5, 70] } }, '70', /at most p/],
    [{ sweep: { 'signal.kk': [5] } }, '5', /Did you mean "k"/],
    [{ sweep: { 'nothing.here': [5] } }, '"nothing.here"', /not a numeric key/],
    [{ sweep: { '__proto__.x': [5] } }, '"__proto__.x"', /not a numeric key/],
    [{ cases: [{ label: 'a', signal: { k: 99 } }] }, '"k"', /In case "a"/],
    [{ cases: [{ label: 'a' }, { label: 'a' }] }, '"label"', /Two cases/],
    [{ plots: [{ kind: 'paths', cases: ['b'] }] }, '"b"', /not among/],
    [{ plots: [{ kind: 'phase-transition' }] }, '"kind"', /"sigma": 0/],
    [{ plots: [{ kind: 'paths', band: 'none' }] }, '"band"', /only to "mean-fdp"/],
    [{ plots: [{ kind: 'paths', outputs: ['a.doc'] }] }, '"a.doc"', /must end in/],
    [{ plots: [{ kind: 'paths', outputs: ['a.pdf', 'A.pdf'] }] }, '"A.pdf"', /twice/],
    ['{ "seed": 1 "sigma": 1 }', '"sigma"', /comma is missing/],
    ['{ "seed": 1, "seed": 2 }', '"seed"', /twice/],
    ['{ "__proto__": {} }', '"__proto__"', /Unknown key/],
    ['{}', '{', /needs a "design"/],
    ['', '', /empty/],
    ['['.repeat(100_000), '[', /nested too deeply/],
    ['[},'.repeat(100_000), '[', /nested too deeply/],
    [{ methods: [{ name: 'mpc' }] }, '"name"', /must be one of "lasso"/],
  ])('points at the offending key (%#)', (keys, at, message) => {
    expect(problemIn(keys)).toEqual({ at, message: expect.stringMatching(message) });
  });

  it('allows 1000 settings and no more', () => {
    const seeds = (length) => ({ ...SMALL, sweep: { seed: Array.from({ length }, (_, i) => i) } });
    expect(parse(seeds(1000)).settings).toHaveLength(1000);
    expect(() => parse(seeds(1001))).toThrow(/1,001 settings/);
  });
});

describe('a backslash that is not doubled', () => {
  const problemsWith = (keys) =>
    checkExperiment({ text: JSON.stringify({ ...SMALL, ...keys }) }).problems;

  it.each([
    { title: '$\beta = 9$' },
    { title: '$60 \times 100$' },
    { cases: [{ label: '$\rho = 0$' }] },
    { plots: [{ kind: 'paths', xLabel: 'in $\nu$' }] },
    { plots: [{ kind: 'paths', outputs: ['figures\tradeoff.pdf'] }] },
    { design: { kind: 'file', path: 'data\new.csv' } },
  ])('is refused in %j', (keys) => {
    expect(problemsWith(keys)).toMatchObject([{ message: expect.stringContaining('doubled') }]);
  });

  it('is a line break in plain text, and a tab as a delimiter', () => {
    const design = { kind: 'file', path: 'a.txt', delimiter: '\t' };
    expect(problemsWith({ description: '$\\rho$ is 0.\nThen $k$ grows.', design })).toEqual([]);
  });
});

it.each([[[0, 1e-320]], [[-1e308, 1e308]], [[1, 1 + 1e-15]]])('refuses the range %j', (yRange) => {
  const text = JSON.stringify({ ...SMALL, plots: [{ kind: 'paths', yRange }] });
  expect(() => parseExperiment({ text })).toThrow(/yRange.*differ by at least/);
});

describe('the files that we write', () => {
  it('are valid, and hold what was asked', () => {
    const asked = {
      ...SMALL,
      design: { n: 30, p: 50, variance: undefined },
      sigma: 0,
      replicates: 7,
    };
    const texts = [
      template.newExperiment('first'),
      template.newExperiment('first').replace(/\/\/ ("cases"|"sweep")/g, '$1'),
      template.experimentText(template.plantedExperiment({ path: 'a "b".csv' }, { n: 2, p: 1 })),
      template.experimentText(asked),
    ];
    const parsed = texts.map((text) => parseExperiment({ text }));
    expect(parsed.map(({ settings }) => settings.length)).toEqual([1, 6, 1, 1]);
    expect(parsed[3].settings[0]).toMatchObject({
      design: { n: 30, p: 50 },
      sigma: 0,
      replicates: 7,
    });
  });
});

describe('the JSON schema', () => {
  it('is draft-07, with hover help for every key', () => {
    const undescribed = [];
    const visit = (node) => {
      for (const [key, property] of Object.entries(node?.properties ?? {})) {
        if (!property.description && !['$schema', 'name'].includes(key)) {
          undescribed.push(key);
        }
      }
      Object.values(node ?? {}).forEach((child) => typeof child === 'object' && visit(child));
    };
    const schema = experimentJsonSchema();
    visit(schema);
    expect(schema.$schema).toContain('draft-07');
    expect(schema.additionalProperties).toBe(false);
    expect(undescribed).toEqual([]);
  });
});

it.each([
  [{ sigma: -1 }, false],
  [{ sigmas: 1 }, false],
  [{ signal: { k: 61, effects: [{ value: 1 }] } }, true],
  [{ signal: { k: 1, effects: [{ value: 0 }] } }, true],
  [{ sweep: { sigma: [-1] } }, true],
])('knows whether the JSON schema misses the fault in %j', (keys, beyondSchema) => {
  const { problems } = checkExperiment({ text: JSON.stringify({ ...SMALL, ...keys }) });
  expect(problems).toMatchObject([{ beyondSchema }]);
});
