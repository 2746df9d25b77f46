/** What the user has chosen in a view, as JSON values: "λ_1se", never the number that it gave. */
export type Choices = Record<string, unknown>;

export interface ChoicesProtocol {
  requests: {
    choicesRecall(): Choices;
    /** Without a value, the choice is forgotten. */
    choicesRemember(change: { key: string; value?: unknown }): void;
  };
  events: {
    /** The host changed them, because a file that they name was renamed. */
    choicesChanged: Choices;
  };
}
