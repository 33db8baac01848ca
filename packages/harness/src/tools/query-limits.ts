export interface QueryLimits {
  ms: number;
  rows: number;
}
