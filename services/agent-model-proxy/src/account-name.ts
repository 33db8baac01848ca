/** A repository, or an owner alone for money that is still to be granted. Names are kept in lower case. */
export const ACCOUNT_NAME = /^[a-z0-9_][\w.-]{0,99}(\/[\w.-]{1,100})?$/i;
