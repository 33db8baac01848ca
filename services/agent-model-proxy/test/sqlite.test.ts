import { storeSuite } from './suite/index.ts';
import { sqlite } from './support/world.ts';

storeSuite(sqlite);
