/** What GitHub answers when it refuses a request. */
export class ApiError extends Error {
  readonly status: number;
  readonly details: object[] | string[] | undefined;

  constructor(status: number, message: string, details?: object[] | string[]) {
    super(message);
    this.status = status;
    this.details = details;
  }
}

/** GitHub has this feature and the simulator does not. Guessing would let a broken workflow pass. */
export class NotModelled extends ApiError {
  constructor(what: string) {
    super(501, `The simulator does not model ${what}`);
  }
}

export function notFound(): never {
  throw new ApiError(404, 'Not Found');
}

export function invalid(resource: string, message: string, code: string = 'custom'): never {
  throw new ApiError(422, 'Validation Failed', [{ resource, code, message }]);
}

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
