/** JWT signing is a separate part of the runtime, which only an installation with an App has. */
export { SignJWT } from 'jose';
