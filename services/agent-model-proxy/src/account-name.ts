import { shaped } from '@open-autonomy/core';

/** A repository, or an owner alone for money that is still to be granted. Names are kept in lower case. */
export const ACCOUNT_NAME = /^\w[\w.-]{0,99}(\/[\w.-]{1,100})?$/;

export const ACCOUNT = shaped(ACCOUNT_NAME.source, 'expected a name such as acme/app');
