/** In milliseconds. The page redraws for each piece. */
const LEAST_INTERVAL = 250;

/**
 * Sends what a growing result gains: at once the first time, and then a few times a second.
 * `since` cuts the piece that has not been sent. Gives the last piece.
 */
export async function inPieces<Whole, Piece>(
  gather: (onPartial: (whole: Whole) => void) => Promise<Whole>,
  since: (whole: Whole, sent?: Whole) => Piece,
  send: (piece: Piece) => void,
): Promise<Piece> {
  let newest: Whole | undefined;
  let sent: Whole | undefined;

  function flush(): void {
    if (newest && newest !== sent) {
      send(since(newest, sent));
      sent = newest;
    }
  }

  const timer = setInterval(flush, LEAST_INTERVAL);
  try {
    const whole = await gather((partial) => {
      newest = partial;
      if (!sent) {
        flush();
      }
    });
    return since(whole, sent);
  } finally {
    clearInterval(timer);
  }
}
