export interface Import {
  file: string;
  imported: string;
}

/** The files of one circle of imports, with the first again at the end. */
export function findCircle(imports: Import[]): string[] | undefined {
  const cleared = new Set<string>();
  const visit = (file: string, path: string[]): string[] | undefined => {
    if (path.includes(file)) return [...path.slice(path.indexOf(file)), file];
    if (cleared.has(file)) return undefined;
    for (const { imported } of imports.filter((one) => one.file === file)) {
      const circle = visit(imported, [...path, file]);
      if (circle) return circle;
    }
    cleared.add(file);
    return undefined;
  };
  return imports.map(({ file }) => visit(file, [])).find(Boolean);
}
