import { resolve } from 'node:path';
import type { NextConfig } from 'next';

// A copy of this app runs three folders below the suite's packages.
const config: NextConfig = { devIndicators: false, turbopack: { root: resolve('../../..') } };

export default config;
