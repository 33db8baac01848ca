import type WithCompiler from 'handlebars';
import runtime from 'handlebars/runtime.js';

// The package gives this entry no types of its own.
const Handlebars = runtime as unknown as Pick<typeof WithCompiler, 'SafeString' | 'template'>;

/** What a template made. Any other value is escaped when it is put into a page. */
export type Rendered = InstanceType<typeof Handlebars.SafeString>;

export type Helpers = Record<string, (...args: never[]) => unknown>;

/** Marks HTML that a library has made safe, so that it is not escaped again. */
export function trustHtml(text: string): Rendered {
  return new Handlebars.SafeString(text);
}

/** Renders a package's precompiled templates, each of which is a partial to the others. */
export function templateRenderer<Name extends string>(
  precompiled: Record<Name, object>,
  helpers: Helpers = {},
): (name: Name, data: object) => Rendered {
  const partials = Object.fromEntries(
    Object.entries<object>(precompiled).map(([name, code]) => [name, Handlebars.template(code)]),
  );
  // Drop the last argument that Handlebars adds to a helper's call, which an optional parameter would take for a value.
  const own = Object.entries(helpers).map(([name, helper]) => [
    name,
    (...args: never[]) => helper(...args.slice(0, -1)),
  ]);
  return (name, data) => trustHtml(partials[name]?.(data, { partials, helpers: Object.fromEntries(own) }) ?? '');
}
