// The example is JavaScript, since Node runs no TypeScript from `node_modules`.
import "./agent.js";
