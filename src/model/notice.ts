/** Something that the user should know about a result that is nonetheless right. */
export interface Notice {
  /** Stable and kebab-case. */
  code: string;
  message: string;
}
