/** Puts a result together from its pieces. It follows one run at a time, and ignores what earlier ones still send. */
export class Assembly<Piece, Whole> {
  private run = 0;
  private whole?: Whole;
  private onPartial?: (whole: Whole) => void;

  constructor(private readonly join: (piece: Piece, earlier?: Whole) => Whole) {}

  receive = ({ run, piece }: { run: number; piece: Piece }): void => {
    if (run === this.run) {
      this.whole = this.join(piece, this.whole);
      this.onPartial?.(this.whole);
    }
  };

  async follow(
    ask: (run: number) => Promise<Piece>,
    onPartial: (whole: Whole) => void,
  ): Promise<Whole> {
    this.whole = undefined;
    this.onPartial = onPartial;
    return this.join(await ask(++this.run), this.whole);
  }
}
