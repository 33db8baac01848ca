import { generateKeyPairSync } from 'node:crypto';
import type { Actions } from '../actions/actions.ts';
import { defaultWorkflows, disableDormant, isEnabled } from '../actions/catalogue.ts';
import { scheduleSeed } from '../actions/schedules.ts';
import { protection } from '../hosting/rules.ts';
import type { Permissions, Role } from '../model/access.ts';
import type { Alert } from '../model/items.ts';
import type { Protection, Settings, Repository as Stored } from '../model/repository.ts';
import { workflowKey } from '../model/runs.ts';
import type { World } from '../model/world.ts';
import { Person } from './person.ts';
import { type Snapshot, takeSnapshot } from './snapshot.ts';

export interface ArtifactFiles {
  id: number;
  name: string;
  run: number;
  workflow: string;
  /** Where `files` are on this machine. */
  folder: string;
  files: string[];
}

/** A simulated repository, seen from outside GitHub: nothing here needs a permission or starts a run by itself. */
export class Repository {
  readonly id: number;
  readonly owner: string;
  readonly name: string;
  readonly fullName: string;
  readonly cloneUrl: string;
  /** The bare repository. Read it freely, and change it only through the simulator. */
  readonly gitDir: string;
  readonly settings: Settings;
  readonly #world: World;
  readonly #actions: Actions;
  readonly #stored: Stored;

  constructor(world: World, actions: Actions, stored: Stored) {
    this.id = stored.id;
    this.owner = stored.owner.login;
    this.name = stored.name;
    this.fullName = stored.fullName;
    this.cloneUrl = `${world.url}/${stored.fullName}.git`;
    this.gitDir = stored.git.dir;
    this.settings = stored.settings;
    this.#world = world;
    this.#actions = actions;
    this.#stored = stored;
  }

  get defaultBranch(): string {
    return this.#stored.defaultBranch;
  }

  as(login: string): Person {
    const by = { user: this.#world.user(login), origin: {} };
    return new Person({ world: this.#world, repository: this.#stored, by }, this.#actions);
  }

  snapshot(): Snapshot {
    return takeSnapshot(this.#stored);
  }

  tip(branch: string = this.defaultBranch): string | undefined {
    return this.#stored.tip(branch);
  }

  async readFile(path: string, ref: string = this.defaultBranch): Promise<string | undefined> {
    const sha = await this.#stored.git.resolve(ref);
    return sha && (await this.#stored.git.blob(`${sha}:${path}`))?.toString();
  }

  setVariable(name: string, value: string | null): void {
    if (value === null) this.#stored.variables.delete(name.toUpperCase());
    else this.#stored.variables.set(name.toUpperCase(), value);
  }

  setSecret(name: string, value: string): void {
    this.#stored.secrets.set(name.toUpperCase(), value);
  }

  /** A login that ends in `[bot]` is a bot. */
  setRole(login: string, role: Role): void {
    this.#stored.collaborators.set(this.#world.user(login), role);
  }

  protect(branch: string, rules: Partial<Protection> | null): void {
    if (rules) this.#stored.protections.set(branch, protection(rules));
    else this.#stored.protections.delete(branch);
  }

  /** Installs a GitHub App with write access, whose bot is `<clientId>[bot]`. Gives its private key. */
  installApp(clientId: string): string {
    const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    this.setRole(`${clientId}[bot]`, 'write');
    const user = this.#world.user(`${clientId}[bot]`);
    this.#stored.apps.set(clientId, { user, publicKey: String(publicKey.export({ type: 'spki', format: 'pem' })) });
    return String(privateKey.export({ type: 'pkcs1', format: 'pem' }));
  }

  /** A GITHUB_TOKEN that belongs to no job and never expires. */
  jobToken(permissions: Permissions): string {
    return this.#world.issueToken({
      user: this.#world.actionsBot,
      grant: { repositoryId: this.id, permissions },
      origin: {},
    });
  }

  /** These events, each as `event.action`, start no workflow from now on. */
  loseEvents(events: string[]): void {
    this.#stored.lostEvents = events;
  }

  /** Opens a security alert, or with no `summary` closes it. */
  setAlert({
    kind,
    number,
    summary,
    place = 'example',
  }: Pick<Alert, 'kind' | 'number'> & Partial<Pick<Alert, 'summary' | 'place'>>): void {
    const others = this.#stored.alerts.filter((alert) => alert.kind !== kind || alert.number !== number);
    this.#stored.alerts =
      summary === undefined ? others : [...others, { kind, number, summary, place, at: this.#world.clock.stamp() }];
  }

  /** Uploads a file as one that is dropped into an issue, and gives its address. */
  attach(content: Buffer, type: string): string {
    const path = `/_downloads/${this.#world.nextId()}`;
    this.#world.downloads.set(path, { content, type });
    return this.#world.url + path;
  }

  /** Fires the workflow's first cron once. Gives the run's id, or nothing if the workflow is switched off. */
  async fireSchedule(workflow: string): Promise<number | undefined> {
    const files = await defaultWorkflows(this.#stored);
    const file = files.find(({ path }) => workflowKey(path) === workflowKey(workflow));
    const cron = file?.workflow?.schedules[0]?.cron;
    if (!file || !cron) {
      const scheduled = files.filter((other) => other.workflow?.schedules.length).map(({ path }) => workflowKey(path));
      throw new Error(
        file?.error ?? `No workflow "${workflow}" has a schedule. These have one: ${scheduled.join(', ') || 'none'}.`,
      );
    }
    await disableDormant(this.#world, this.#stored);
    if (!isEnabled(this.#stored, file.path)) return undefined;
    return this.#actions.start(scheduleSeed(this.#world, this.#stored, file, cron)).id;
  }

  /** Those that have not expired. */
  artifacts(): ArtifactFiles[] {
    return [...this.#stored.artifacts.values()]
      .filter(({ expiresAt }) => expiresAt > this.#world.clock.stamp())
      .map(({ id, name, run, folder, files }) => ({
        id,
        name,
        run: run.id,
        workflow: workflowKey(run.path),
        folder,
        files,
      }));
  }

  expireArtifacts(): void {
    for (const artifact of this.#stored.artifacts.values()) artifact.expiresAt = this.#world.clock.stamp();
  }
}
