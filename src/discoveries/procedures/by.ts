/** Benjamini and Yekutieli (2001): the same t-tests, under a stricter filter. */
import type { Covariance } from '../least-squares';
import { linearModelGuarantee, type Procedure } from '../procedure';
import { bh } from './bh';

export const by: Procedure<Covariance> = {
  ...bh,
  guarantee: (input) =>
    linearModelGuarantee(input, 'The level is proved under any dependence between the t-tests.'),
};
