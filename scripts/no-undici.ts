// Takes the place of `undici` in the action's bundle. The Actions toolkit loads it for a GitHub client that we do not
// use, and it would be a quarter of the bundle.
export class ProxyAgent {}

export function fetch(): never {
  throw new Error("The Actions toolkit's own GitHub client is not in this bundle.");
}
