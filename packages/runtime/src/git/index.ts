export { CHANGE_FILE, PATCH_FILE } from './change-file.ts';
export { type Git, gitIn, objectId } from './git.ts';
export { type GitLog, type GitLogOptions, gitLogStore, LOG_BRANCH } from './log-store.ts';
export { bareRepository, fetchFrom, type GitRemote, pushTo, remoteConfig } from './remote.ts';
export { gitRepository } from './repository.ts';
export { type GitWorkspace, gitWorkspace } from './workspace.ts';
