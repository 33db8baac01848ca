/** Files and folders whose names say that they guard something. They are patterns, so that a new one waits too. */

const WORDS = [
  '{login,logout,password,passwd,credential,session,csrf,xsrf}',
  '{permission,authenticat,authoriz,authoris,oauth,saml,jwt,rbac}',
  '{crypto,encrypt,decrypt,cipher,security,sanitiz}',
];
/** Words that must stand alone in a name, because they are part of many other words. */
const SHORT_WORDS = '{auth,acl,sso,signing,signer}';

export const SECURITY_PATHS = [...WORDS.map((words) => `**/*${words}*`), `**/{,*[._-]}${SHORT_WORDS}{,[._-]*}`];
