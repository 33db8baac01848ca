/** Which hosts code in the sandbox may connect to. */

const REGISTRIES = {
  node: ['registry.npmjs.org', 'registry.yarnpkg.com', 'repo.yarnpkg.com', 'nodejs.org', 'jsr.io', 'npm.jsr.io'],
  python: ['pypi.org', 'files.pythonhosted.org', 'conda.anaconda.org', 'repo.anaconda.com'],
  go: ['proxy.golang.org', 'sum.golang.org'],
  rust: ['index.crates.io', 'static.crates.io', 'crates.io'],
  ruby: ['rubygems.org', 'index.rubygems.org'],
  java: [
    ...['repo.maven.apache.org', 'repo1.maven.org', 'maven.google.com'],
    ...['plugins.gradle.org', 'plugins-artifacts.gradle.org', 'services.gradle.org'],
  ],
  dotnet: ['api.nuget.org', 'globalcdn.nuget.org'],
  php: ['packagist.org', 'repo.packagist.org'],
  others: ['pub.dev', 'repo.hex.pm', 'builds.hex.pm', 'hackage.haskell.org'],
};
const WEB_PORTS = [80, 443];
const LOOPBACK = ['localhost', '127.0.0.1'];

export interface Destination {
  host: string;
  port: number;
}

export interface AllowList {
  allows(destination: Destination): boolean;
  /** Programs connect to these directly, and not through the egress proxy. */
  loopbackPorts: number[];
}

export function readAllowList(entries: readonly string[]): AllowList {
  const rules = entries
    .flatMap((entry) => (entry === 'defaults' ? Object.values(REGISTRIES).flat() : entry.toLowerCase()))
    .map((entry) => {
      const [name = '', port] = entry.split(':');
      return { name, ports: port ? [Number(port)] : WEB_PORTS };
    });
  const matches = (name: string, host: string): boolean =>
    name.startsWith('*.') ? host.endsWith(name.slice(1)) : host === name;
  return {
    allows: ({ host, port }) => rules.some(({ name, ports }) => matches(name, host) && ports.includes(port)),
    // Nothing in the sandbox may listen on a lower port.
    loopbackPorts: rules.flatMap(({ name, ports }) =>
      LOOPBACK.includes(name) ? ports.filter((port) => port >= 1024) : [],
    ),
  };
}

export function spellDestination({ host, port }: Destination): string {
  return WEB_PORTS.includes(port) ? host : `${host}:${port}`;
}
