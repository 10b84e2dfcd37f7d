import type picomatch from "picomatch";

export function load(): typeof picomatch;
