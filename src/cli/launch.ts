#!/usr/bin/env node
import { runCommand } from './compiled';

runCommand(import.meta.dirname, require);
