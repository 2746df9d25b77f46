/** Completes each setting with what its files hold, and with the σ that follows from them. */
import { InputError } from '../../model/core/errors';
import type { Monitor } from '../../model/core/monitor';
import type { Notice } from '../../model/core/notice';
import {
  type GivenCoefficients,
  loadCoefficients,
  withCoefficients,
} from '../sampling/given-signal';
import { groupNotices, withGroupNames, withGroups } from '../sampling/groups';
import { loadPlanted, type Planted, preparePlanted } from '../sampling/planted';
import { expectedSignalVariance } from '../sampling/signal-variance';
import { KeyError, keyErrors, type KeyPath } from '../spec/issue';
import { errorAt, type ExperimentSource, locateKey } from '../spec/parse';
import { withKeys } from '../spec/remedies';
import { checkSize } from '../spec/resolve-noise';
import { simulatedColumn } from '../spec/resolve-setting';
import type { Setting } from '../spec/setting';
import type { PathRequirements, PreparedSetting } from './prepared-setting';

/** A variance that is a smaller share of its terms than this is their rounding. */
const CANCELLED = 1e-12;

function withSigmaOfRatio(prepared: PreparedSetting): PreparedSetting {
  const { setting } = prepared;
  if (setting.snr === undefined) {
    return prepared;
  }
  const variance = expectedSignalVariance(prepared);
  const least = Math.min(...setting.signal.effects.map(({ value }) => value * value));
  if (!(variance > CANCELLED * least * prepared.variance)) {
    throw new KeyError(['snr'], 'Xβ is zero here, so no noise gives this "snr". Give "sigma".');
  }
  const sigma = Math.sqrt(variance / setting.snr);
  checkSize(sigma, ['sigma']);
  return { ...prepared, setting: { ...setting, sigma } };
}

/** Prepares the settings of one experiment. What several of them read is read once. */
export class Preparation {
  private readonly tables = new Map<string, Planted>();
  private readonly coefficients = new Map<string, GivenCoefficients>();
  private readonly remarks: Notice[] = [];

  constructor(
    private readonly source: ExperimentSource,
    private readonly monitor: Monitor,
  ) {}

  get notices(): Notice[] {
    const all = [...this.tables.values(), ...this.coefficients.values()].flatMap(
      ({ notices }) => notices,
    );
    return [
      ...new Map(
        [...all, ...this.remarks].map((notice) => [JSON.stringify(notice), notice]),
      ).values(),
    ];
  }

  async prepare(stated: Setting, requirements: PathRequirements[]): Promise<PreparedSetting> {
    try {
      const prepared = withSigmaOfRatio(await this.withFiles(stated, requirements));
      this.remarks.push(...groupNotices(prepared));
      return prepared;
    } catch (error) {
      const [{ path, message }] = keyErrors(error);
      const { place } = locateKey(this.source, stated, path);
      throw errorAt(this.source, place, { code: 'bad-setting', message });
    }
  }

  private async withFiles(
    stated: Setting,
    requirements: PathRequirements[],
  ): Promise<PreparedSetting> {
    const { design } = stated;
    if (design.kind === 'file') {
      const name = JSON.stringify(design.source);
      const planted =
        this.tables.get(name) ??
        (await this.read(stated, ['design', 'path'], loadPlanted(design.source, this.monitor)));
      this.tables.set(name, planted);
      const setting = withGroupNames(await this.withSignal(stated, planted, name), planted);
      return withGroups(preparePlanted(planted, setting, requirements), planted);
    }
    const { n, p, variance } = design;
    const setting = await this.withSignal(stated, p, p);
    const { positions } = setting.signal;
    const columns = Array.isArray(positions) ? positions.map(simulatedColumn) : undefined;
    return withGroups({ n, p, variance, setting, requirements, columns });
  }

  private async withSignal(
    stated: Setting,
    design: Planted | number,
    designName: string | number,
  ): Promise<Setting> {
    const { source } = stated.signal;
    if (!source) {
      return stated;
    }
    const name = JSON.stringify([source, designName]);
    const key = ['signal', 'fit' in source ? 'fit' : 'coefficients'];
    const given =
      this.coefficients.get(name) ??
      (await this.read(stated, key, loadCoefficients(source, design, this.monitor)));
    this.coefficients.set(name, given);
    const sigma = Number.isNaN(stated.sigma) ? (given.sigma ?? NaN) : stated.sigma;
    return { ...stated, signal: withCoefficients(stated.signal, given), sigma };
  }

  /** What the reader says is put in the file's terms, and points at the key that names the file. */
  private async read<Read extends { notices: Notice[] }>(
    setting: Setting,
    key: KeyPath,
    reading: Promise<Read>,
  ): Promise<Read> {
    const { keyPath, place } = locateKey(this.source, setting, key);
    // The reader's remedies are keys of a design.
    const within = key[0] === 'design' ? keyPath.slice(0, -1) : undefined;
    try {
      const read = await reading;
      return { ...read, notices: read.notices.map((notice) => withKeys(notice, within)) };
    } catch (error) {
      if (!(error instanceof InputError)) {
        throw error;
      }
      const worded = withKeys(error, within);
      throw new InputError(worded.message, { ...worded, places: [...error.places, place] });
    }
  }
}
