#!/usr/bin/env node
import { launch } from "./launch.js";

await launch("ods-opt", import.meta.url, () => import("./opt-command.js"));
