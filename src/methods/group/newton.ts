import type { Monitor } from '../../model/core/monitor';
import type { Arena } from '../../numerics/arena';
import { Cholesky } from '../../numerics/cholesky';
import { crossProducts } from '../../numerics/linear';
import type { MovingFit } from '../shared/moving-fit';
import { inner, type MemberGroup, normOf, takeStep } from './members';

/** Keeps the Hessian invertible where the solution is not unique, as a share of its diagonal. */
const RIDGE = 1e-12;
/** A factor serves this many further values of λ. */
const LONGEST_USE = 5;

/**
 * Newton's steps on the nonzero groups, where the objective is smooth. The Hessian's factor is kept
 * from step to step and from λ to λ: groups come and go, and the rest ages until it is rebuilt.
 */
export class GroupNewton {
  isInUse = false;
  /** How many values of λ have passed since the factor was new. */
  private age = 0;
  private groups: MemberGroup[] = [];
  /** Parallel to the factor's rows. */
  private readonly slots: number[] = [];
  private readonly factor: Cholesky;
  private readonly vector: Float64Array;

  constructor(
    arena: Arena,
    private readonly fit: MovingFit,
    private readonly members: readonly MemberGroup[],
    private readonly monitor: Monitor,
  ) {
    this.factor = new Cholesky(arena);
    this.vector = arena.vector(fit.design.p);
  }

  /** The multiplications of a new factor for this many coordinates. */
  cost(size: number): number {
    const { hasGram, design } = this.fit;
    return size ** 2 * (size / 6 + (hasGram ? 0 : design.x.rows / 2));
  }

  /** Call it at each new λ. An old factor helps too little to be worth its steps. */
  rest(): void {
    this.isInUse &&= ++this.age <= LONGEST_USE;
  }

  /** The next step will use the Hessian at its own point. */
  renew(): void {
    this.isInUse = true;
    this.age = 0;
    this.groups = [];
    this.slots.length = this.factor.size = 0;
  }

  /** A group that would pass through zero stops there, and the others go on without it. */
  step(lambda: number): void {
    const { fit, members } = this;
    const { values, step } = fit;
    for (;;) {
      this.follow(lambda);
      this.findDirection(lambda);
      const { group, share } = this.firstToVanish();
      for (const slot of this.slots) {
        step[slot] *= share;
      }
      if (!group) {
        takeStep(fit, members, lambda);
        return;
      }
      const { from, count } = group;
      const smooth = step.slice(from, from + count);
      step.set(
        values.subarray(from, from + count).map((value) => -value),
        from,
      );
      if (!takeStep(fit, members, lambda, 0)) {
        step.set(smooth, from);
        takeStep(fit, members, lambda);
        return;
      }
    }
  }

  private findDirection(lambda: number): void {
    const { fit, vector } = this;
    const { values, correlations, step } = fit;
    let row = 0;
    for (const group of this.groups) {
      fit.refresh(group.from, group.count);
      const pull = lambda / normOf(group, values);
      for (let slot = group.from; slot < group.from + group.count; slot++) {
        vector[row++] = correlations[slot] - pull * values[slot];
      }
    }
    this.factor.solve(vector, vector);
    step.fill(0, 0, fit.size);
    this.slots.forEach((slot, k) => (step[slot] = vector[k]));
  }

  private firstToVanish(): { group?: MemberGroup; share: number } {
    const { values, step } = this.fit;
    let first: { group?: MemberGroup; share: number } = { share: 1 };
    for (const group of this.groups) {
      const share = -inner(group, values, values) / inner(group, values, step);
      first = share > 0 && share < first.share ? { group, share } : first;
    }
    return first;
  }

  /** Makes the factor's groups the nonzero ones. */
  private follow(lambda: number): void {
    const { slots, fit } = this;
    const isNonzero = (group: MemberGroup): boolean => normOf(group, fit.values) > 0;
    for (const { from, count } of this.groups.filter((group) => !isNonzero(group))) {
      this.monitor();
      const first = slots.indexOf(from);
      for (let row = first + count - 1; row >= first; row--) {
        this.factor.remove(row);
      }
      slots.splice(first, count);
    }
    this.groups = this.groups.filter(isNonzero);
    const known = new Set(this.groups);
    for (const group of this.members) {
      if (!known.has(group) && isNonzero(group)) {
        this.append(group, lambda);
      }
    }
  }

  /** The penalty's Hessian is λ(I − θθᵀ/‖θ‖²)/‖θ‖ within the group. */
  private append(group: MemberGroup, lambda: number): void {
    const { slots, vector, fit } = this;
    const { values, gram, columns } = fit;
    const norm = normOf(group, values);
    this.groups.push(group);
    for (let slot = group.from; slot < group.from + group.count; slot++) {
      this.monitor();
      const last = slots.push(slot) - 1;
      if (fit.hasGram) {
        const column = gram.column(slot);
        for (let row = 0; row <= last; row++) {
          vector[row] = column[slots[row]];
        }
      } else {
        const others = slots.map((other) => columns[other]);
        crossProducts(fit.design.x, others, [columns[slot]], vector, slots.length);
      }
      for (let other = group.from; group.count > 1 && other <= slot; other++) {
        const across = Number(other === slot) - (values[other] * values[slot]) / norm ** 2;
        vector[last - slot + other] += (lambda / norm) * across;
      }
      this.factor.append(vector, vector[last] + RIDGE * (vector[last] + group.block.norm ** 2));
    }
  }
}
