import { UserError } from '../user-error.ts';
import { type Diagnostic, inReadingOrder } from './diagnostic.ts';
import { renderText } from './render.ts';

/** Faults in a file. The message is the rendered list. */
export class DiagnosticError extends UserError {
  readonly diagnostics: Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[], heading?: string) {
    const ordered = inReadingOrder(diagnostics);
    super([heading, renderText(ordered)].filter(Boolean).join('\n'));
    this.diagnostics = ordered;
  }
}
