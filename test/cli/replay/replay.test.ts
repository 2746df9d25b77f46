/** Stored experiments and documented commands go on giving the answers that were recorded. */
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cliPath } from '../../support/cli';
import { fixture } from '../../support/files';
import { answerOf, differences, recordFile, recordOf } from './answers';
import { CASES } from './cases';

test.each(Object.keys(CASES))('%s', (name) => {
  const recorded = JSON.parse(readFileSync(recordFile(name), 'utf8'));
  expect(differences(recorded, answerOf(CASES[name], cliPath()))).toEqual([]);
});

test('every record has its case', () => {
  const expected = Object.keys(CASES).map((name) => `${name}.json`);
  expect(readdirSync(fixture('replay')).sort()).toEqual(expected.sort());
});

test('the comparison allows additions and new wording, and nothing else', () => {
  const answer = {
    headline: 'Some words',
    lambdas: Array.from({ length: 50 }, (_, i) => 1 / (i + 1)),
    fit: { coefficients: { a: 1 } },
    notices: [{ code: 'tie' }],
  };
  const changes = (change) => differences(recordOf(answer), { ...answer, ...change });

  expect(changes({ headline: 'Other', more: 1, notices: [{}, { code: 'tie' }] })).toEqual([]);
  expect(changes({ headline: undefined })).toHaveLength(1);
  expect(changes({ lambdas: [...answer.lambdas, 0] })).toHaveLength(1);
  expect(changes({ fit: { coefficients: { a: 1.000001 } } })).toHaveLength(1);
  expect(changes({ fit: { coefficients: { a: 1, b: 1 } } })).toHaveLength(1);
  expect(changes({ notices: [] })).toHaveLength(1);
});
