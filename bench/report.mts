import { formatNumber } from '../src/model/format';
import type { Table } from './suite.mts';

function duration(seconds: number): string {
  return seconds < 1 ? `${formatNumber(1000 * seconds, 3)} ms` : `${formatNumber(seconds, 3)} s`;
}

function times(ratio: number): string {
  return `${formatNumber(ratio, ratio < 100 ? 2 : 3)}×`;
}

/** A Markdown table, with each peer's time over ours. */
export function report({ title, rows }: Table): string {
  const peers = [...new Set(rows.flatMap((row) => Object.keys(row.peers ?? {})))].filter((peer) =>
    rows.some((row) => row.peers?.[peer] !== undefined),
  );
  const lines = rows.map(({ work, ours, peers: seconds = {}, note = '' }) => [
    work,
    duration(ours),
    ...peers.flatMap((peer) => {
      const theirs = seconds[peer];
      return theirs === undefined ? ['', ''] : [duration(theirs), times(theirs / ours)];
    }),
    note,
  ]);
  if (peers.length > 0 && rows.length > 1) {
    const means = peers.flatMap((peer) => {
      const logs = rows.flatMap(({ ours, peers: seconds }) => {
        const theirs = seconds?.[peer];
        return theirs === undefined ? [] : [Math.log(theirs / ours)];
      });
      return ['', times(Math.exp(logs.reduce((sum, log) => sum + log) / logs.length))];
    });
    lines.push(['geometric mean', '', ...means, '']);
  }
  const header = ['work', 'ours', ...peers.flatMap((peer) => [peer, 'ratio']), 'note'];
  const table = [header, header.map(() => '---'), ...lines].map(
    (cells) => `| ${cells.join(' | ')} |`,
  );
  return `### ${title}\n\n${table.join('\n')}\n`;
}
