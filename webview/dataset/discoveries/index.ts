/** The Discoveries tab: which variables can be reported, at a false discovery rate. */
import type { Remedy } from '../../../src/model/core/remedy';
import type { CommandChoices } from '../../../src/model/data/data-options';
import {
  type CalibrationEvidence,
  DEFAULT_REPLICATES,
} from '../../../src/model/discoveries/calibration';
import {
  type DiscoveryChoices,
  isQuick,
  likelyProcedure,
  optionsOf,
  withOptions,
} from '../../../src/model/discoveries/choices';
import { DEFAULT_FDR, type ProcedureName } from '../../../src/model/discoveries/procedures';
import type { DiscoveryRequest, DiscoveryResult } from '../../../src/model/discoveries/result';
import type { Standing } from '../../../src/model/view/standing';
import { button } from '../../shared/controls';
import { h } from '../../shared/dom';
import type { Result } from '../../shared/result';
import { requireSettled } from '../../shared/typed-field';
import { applyRemedy } from '../remedies';
import type { Tab, TabContext } from '../tab';
import { Answer, type Findings, findingsAt } from './answer';
import './discoveries.css';
import { DiscoveryForm } from './form';
import { type CalibrationRequest, computeCalibration, computeDiscoveries } from './host';
import { waysOn } from './ways-on';

const KEY = 'discoveries';

const BLOCKED = 'Variables are selected once the problem above is settled.';
const SLOW = 'This takes a while on a design of this size. Choose the level and procedure first.';
const CALIBRATION_HINT =
  'Plant signals in this design, and measure the false discoveries and the power that are achieved';

function isOnShow({ shown }: Standing): boolean {
  return shown === 'current' || shown === 'partial';
}

export class DiscoveriesTab implements Tab {
  readonly element: HTMLElement;
  private readonly form: DiscoveryForm;
  private readonly answer: Answer;
  private readonly evidence: Result<DiscoveryRequest, DiscoveryResult>;
  private readonly calibration: Result<CalibrationRequest, CalibrationEvidence>;
  private readonly calibrate = button('Calibrate', () => this.startCalibration(), {
    title: CALIBRATION_HINT,
  });
  /** The evidence on show, which stays, dimmed, when it is out of date. */
  private result?: DiscoveryResult;
  private calibrated?: CalibrationEvidence;
  /** What the automatic choice was for the present data, once a run has told. */
  private automatic?: ProcedureName;

  constructor(private readonly context: TabContext) {
    const onChoice = (changes: DiscoveryChoices): void => this.choose(changes);
    const remedier = (remedy: Remedy): (() => void) | undefined => this.remedier(remedy);
    this.form = new DiscoveryForm(
      {
        onChoice,
        onOption: (changes) => this.choose(withOptions(this.choices, this.inUse, changes)),
        pickFolds: () => context.pickFile('The fold of each row'),
      },
      this.calibrate,
    );
    this.answer = new Answer({ onChoice, remedier, current: () => this.current() });

    this.calibration = context.result({
      stage: 'Calibrating',
      // It has no place of its own: it joins the answer while it is of the same inputs.
      content: [h('div')],
      compute: computeCalibration,
      show: (calibration) => {
        this.calibrated = calibration;
        this.draw();
      },
      onStanding: () => this.showCalibrate(),
    });
    this.evidence = context.result({
      stage: 'Selecting',
      content: [this.answer.element],
      fields: [this.form.element],
      compute: computeDiscoveries,
      show: (result) => this.accept(result),
      onStanding: () => this.showCalibrate(),
      remedier,
      waysOn: (error, tryAgain) =>
        waysOn(error, { context, choices: this.choices, onChoice, tryAgain }),
    });

    this.element = h(
      'div',
      { class: 'stack discoveries' },
      this.form.element,
      this.evidence.status,
      this.calibration.status,
      this.answer.element,
    );
  }

  refresh(): void {
    this.automatic = undefined;
    this.update();
  }

  /** To run the command is to ask, however slow the work. */
  reveal(): void {
    const { phase } = this.evidence.standing;
    if (phase === 'waiting' || phase === 'cancelled') {
      this.evidence.start();
    }
  }

  async command(): Promise<Omit<CommandChoices, 'path'>> {
    requireSettled(this.form.element);
    const { choices, inUse } = this;
    const options = optionsOf(choices, inUse);
    const { standing } = this.calibration;
    const calibrates = standing.phase === 'running' || isOnShow(standing);
    return {
      name: 'select',
      options: {
        fdr: options.cutoff === undefined ? choices.fdr : undefined,
        ...options,
        groups: undefined,
        ...(calibrates && { calibrate: true, replicates: choices.replicates }),
      },
    };
  }

  private get choices(): DiscoveryChoices {
    return this.context.remembered<DiscoveryChoices>(KEY) ?? {};
  }

  private get inUse(): ProcedureName {
    return this.choices.procedure ?? this.automatic ?? likelyProcedure(this.context.summary());
  }

  private choose(changes: DiscoveryChoices): void {
    this.context.remember(KEY, { ...this.choices, ...changes });
    this.update();
  }

  /** A new level changes no inputs, so it computes nothing and cancels nothing. */
  private update(): void {
    const { choices, context } = this;
    const summary = context.summary();
    this.form.show(choices, this.inUse);
    if (context.signal().aborted) {
      return;
    }
    if (summary.problem) {
      this.calibration.withdraw(BLOCKED);
      return this.evidence.withdraw(BLOCKED);
    }

    const request = { ...optionsOf(choices), source: context.source() };
    const replicates = choices.replicates ?? DEFAULT_REPLICATES;
    this.calibration.offer({ request, replicates }, CALIBRATION_HINT);
    if (isQuick(choices, summary)) {
      this.evidence.ask(request);
    } else {
      const start = button('Select Variables', () => this.evidence.start(), { primary: true });
      this.evidence.offer(request, SLOW, start);
    }
    if (isOnShow(this.evidence.standing)) {
      this.draw();
    }
  }

  private accept(result: DiscoveryResult): void {
    this.result = result;
    if (result.isAutomatic) {
      this.automatic = result.evidence.spec.name;
      this.form.show(this.choices, this.inUse);
    }
    this.draw();
  }

  private findingsOf(result: DiscoveryResult): Findings {
    const { fdr = DEFAULT_FDR, replicates = DEFAULT_REPLICATES } = this.choices;
    const calibration = isOnShow(this.calibration.standing) ? this.calibrated : undefined;
    return findingsAt({ ...result, calibration }, fdr, replicates);
  }

  private draw(): void {
    if (this.result) {
      this.answer.show(this.findingsOf(this.result), this.context.summary().notices);
    }
  }

  /** Waits for a calibration under way too. One that fails or is cancelled does not stop a report. */
  private async current(): Promise<Findings> {
    await Promise.allSettled([this.calibration.current()]);
    return this.findingsOf((await this.evidence.current()).value);
  }

  /** The form's button stands for the calibration's invitation. */
  private showCalibrate(): void {
    const { phase, shown } = this.calibration.standing;
    this.calibration.status.hidden = phase === 'waiting';
    const isDone = shown === 'current';
    this.calibrate.disabled = !isOnShow(this.evidence.standing) || phase === 'running' || isDone;
    this.calibrate.textContent = isDone ? 'Calibrated' : 'Calibrate';
  }

  private startCalibration(): void {
    // The button is about to be disabled, and must not take the focus with it.
    this.answer.element.focus({ preventScroll: true });
    this.calibration.start();
  }

  private remedier(remedy: Remedy): (() => void) | undefined {
    const { option, value } = remedy;
    const isOwn = ['procedure', 'cv'].includes(option) && value !== undefined;
    return isOwn ? () => this.choose({ [option]: value }) : applyRemedy(this.context, remedy);
  }
}
