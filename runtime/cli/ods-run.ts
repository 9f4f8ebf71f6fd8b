#!/usr/bin/env node
import { launch } from "./launch.js";

await launch("ods-run", import.meta.url, () => import("./run-command.js"));
