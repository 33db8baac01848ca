import { execFile } from 'node:child_process';
import { chmodSync, constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { makeScratch, removeScratch } from '@open-autonomy/core';

/**
 * Opens a real pipe for a child's output. Node would give it sockets, and on Linux `/dev/stdout` cannot be opened on
 * one.
 */
export async function openOutputPipe(): Promise<{ reader: Socket; writer: number }> {
  const folder = makeScratch();
  const path = join(folder, 'output');
  try {
    await promisify(execFile)('mkfifo', [path], { env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } });
    // Let every user open the pipe, since a program may change to another user before it opens its output again.
    chmodSync(path, 0o666);
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const writer = openSync(path, constants.O_WRONLY);
    return { reader: new Socket({ fd, readable: true, writable: false }), writer };
  } finally {
    removeScratch(folder);
  }
}
