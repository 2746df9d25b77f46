import type { ReadReport } from '../../model/dataset';
import type { Report } from '../../model/report';

/** What every check gives: its numbers, how the data were read, and the same in words. */
export interface Answer<Result> {
  result: Result;
  read: ReadReport;
  report: Report;
}
