/** A part of the runtime of its own, which only an installation with an App has. */
export { SignJWT } from 'jose';
