/** What a store has of one experiment, and the reading of it. */
import path from 'node:path';
import { replicateSeconds } from '../../../experiments/run/cost';
import type { ExperimentPlan } from '../../../experiments/run/plan';
import { withMethods } from '../../../experiments/run/prepared-setting';
import { type Shard, type Span, spansOf } from '../../../experiments/run/shards';
import type { Outcome } from '../../../experiments/run/walk';
import { InputError } from '../../../model/core/errors';
import type { StoreStatus } from '../../../model/experiment/store';
import type { Supervision } from '../../../model/protocol/protocol';
import { covers, narrowed } from './asked';
import type { Catalogue, Contents } from './catalogue';
import { type Series, seriesOf } from './keys';
import { type Block, readBlock } from './part';

/** Enough for every method of two settings. Memory does not grow with the store. */
const BLOCKS_AT_HAND = 40;

/** Replicates of a setting that all need the same methods to be run. */
export interface Stretch extends Span {
  /** Positions in the setting's `methods`. Empty if the store has them all. */
  lacking: number[];
}

/** The replicates that are read from one block. */
interface Piece extends Span {
  block: Block;
  series: Series;
}

/** Of a block that has the series' subject. */
function serves({ asked, questions }: Block, series: Series): boolean {
  return asked === series.asked || (questions !== undefined && covers(questions, series.questions));
}

function overlaps(block: Block, { first, end }: Span): boolean {
  return block.first < end && block.first + block.count > first;
}

/** In order, and without overlap: a replicate that was stored twice is the same both times. */
function piecesOf(series: Series, span: Span, blocks: Block[]): Piece[] {
  const last = Math.min(series.end, span.end);
  let reached = Math.max(series.first, span.first);
  const pieces: Piece[] = [];
  for (const block of blocks.filter((each) => serves(each, series))) {
    const first = Math.max(reached, block.first);
    const end = Math.min(last, block.first + block.count);
    if (first < end) {
      pieces.push({ first, end, block, series });
      reached = end;
    }
  }
  return pieces;
}

/** The position of the first piece that ends after a replicate. */
function positionOf(pieces: Piece[], replicate: number): number {
  let [low, high] = [0, pieces.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = pieces[middle].end > replicate ? [low, middle] : [middle + 1, high];
  }
  return low;
}

/** Cuts a span wherever a series starts, and wherever the methods that are held change. */
function stretchesOf(span: Span, series: Series[][], pieces: Piece[][]): Stretch[] {
  const seriesStarts = new Set(series.flat().map(({ first }) => first));
  const edges = [span, ...series.flat(), ...pieces.flat()].flatMap(({ first, end }) => [
    first,
    end,
  ]);
  const cuts = [...new Set(edges)]
    .filter((edge) => edge >= span.first && edge <= span.end)
    .sort((a, b) => a - b);

  const stretches: Stretch[] = [];
  for (const [at, first] of cuts.slice(0, -1).entries()) {
    const isHeld = (own: Piece[]): boolean => own[positionOf(own, first)]?.first <= first;
    const lacking = [...pieces.keys()].filter((method) => !isHeld(pieces[method]));
    const previous = stretches.at(-1);
    if (previous?.lacking.join() === lacking.join() && !seriesStarts.has(first)) {
      previous.end = cuts[at + 1];
    } else {
      stretches.push({ first, end: cuts[at + 1], lacking });
    }
  }
  return stretches;
}

function groupedBySubject<Item extends { subject: string }>(items: Item[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(item.subject) ?? [];
    group.push(item);
    groups.set(item.subject, group);
  }
  return groups;
}

/** A store as it was when it was looked at. Its lists are parallel to the plan's settings. */
export class Holdings {
  readonly stretches: Stretch[][];
  readonly damaged: string[];
  readonly status: StoreStatus;
  private readonly pieces: Piece[][][];
  private readonly atHand = new Map<Block, Outcome[]>();

  /** Writes nothing. With a shard, it looks only for that shard's replicates. */
  static async of(
    plan: ExperimentPlan,
    catalogue: Catalogue,
    { shard, ...supervision }: Supervision & { shard?: Shard } = {},
  ): Promise<Holdings> {
    const spans = spansOf(plan.preparedSettings, shard);
    const series = plan.preparedSettings.map(seriesOf);
    const wanted = groupedBySubject(
      series.flatMap((own, at) => own.flat().map((each) => ({ ...each, ...spans[at] }))),
    );
    const isWanted = (block: Block): boolean =>
      (wanted.get(block.subject) ?? []).some(
        (each) => overlaps(block, each) && serves(block, each),
      );
    const contents = await catalogue.look(isWanted, supervision);
    return new Holdings(catalogue.folder, plan, series, spans, contents);
  }

  private constructor(
    readonly folder: string,
    private readonly plan: ExperimentPlan,
    private readonly series: Series[][][],
    spans: Span[],
    { blocks, damaged }: Contents,
  ) {
    const bySubject = groupedBySubject(blocks.sort((a, b) => a.first - b.first));
    this.pieces = series.map((methods, at) =>
      methods.map((own) =>
        own.flatMap((each) => piecesOf(each, spans[at], bySubject.get(each.subject) ?? [])),
      ),
    );
    this.stretches = spans.map((span, at) => stretchesOf(span, series[at], this.pieces[at]));
    this.damaged = damaged;
    this.status = this.summarise(bySubject);
  }

  seriesAt(setting: number, method: number, replicate: number): Series {
    return this.series[setting][method].filter(({ end }) => end > replicate)[0];
  }

  /** The store must hold all of the span. */
  async read(setting: number, method: number, span: Span): Promise<Outcome[]> {
    const pieces = this.pieces[setting][method];
    const outcomes: Outcome[] = [];
    for (let at = positionOf(pieces, span.first); pieces[at]?.first < span.end; at++) {
      const { first, end, block, series } = pieces[at];
      const [from, to] = [Math.max(first, span.first), Math.min(end, span.end)];
      const held = (await this.outcomesOf(block)).slice(from - block.first, to - block.first);
      const wider = block.asked === series.asked ? undefined : block.questions;
      outcomes.push(...(wider ? narrowed(held, wider, series.questions) : held));
      if (to === end) {
        this.atHand.delete(block);
      }
    }
    return outcomes;
  }

  private async outcomesOf(block: Block): Promise<Outcome[]> {
    const outcomes =
      this.atHand.get(block) ??
      (await readBlock(block).catch(() => {
        const message = `${block.file} was changed or removed while it was being read. Run again.`;
        throw new InputError(message, { code: 'store-changed' });
      }));
    this.atHand.set(block, outcomes);
    if (this.atHand.size > BLOCKS_AT_HAND) {
      const [oldest] = this.atHand.keys();
      this.atHand.delete(oldest);
    }
    return outcomes;
  }

  private summarise(bySubject: Map<string, Block[]>): StoreStatus {
    const status: StoreStatus = {
      replicates: { held: 0, total: 0 },
      paths: { held: 0, total: 0 },
      secondsLeft: 0,
      isAskedOtherwise: false,
      damaged: this.damaged.map((file) => path.basename(file)),
    };
    for (const [setting, prepared] of this.plan.preparedSettings.entries()) {
      const methods = prepared.setting.methods.length;
      for (const stretch of this.stretches[setting]) {
        const { first, end, lacking } = stretch;
        const count = end - first;
        status.replicates.total += count;
        status.paths.total += count * methods;
        status.paths.held += count * (methods - lacking.length);
        if (lacking.length === 0) {
          status.replicates.held += count;
        } else {
          status.secondsLeft += count * replicateSeconds(withMethods(prepared, lacking));
        }
        status.isAskedOtherwise ||= lacking.some((method) => {
          const { subject, asked } = this.seriesAt(setting, method, first);
          const blocks = bySubject.get(subject) ?? [];
          return blocks.some((block) => block.asked !== asked && overlaps(block, stretch));
        });
      }
    }
    return status;
  }
}
