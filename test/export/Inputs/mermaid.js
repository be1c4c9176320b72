/* eslint-env node */
// Usage: mermaid.js FILE...  Fails unless Mermaid parses each file as a sequence diagram.
"use strict";

const fs = require("fs");

async function main() {
  const mermaid = (await import(require.resolve("mermaid"))).default;
  for (const file of process.argv.slice(2)) {
    const { diagramType } = await mermaid.parse(fs.readFileSync(file, "utf8"));
    if (diagramType !== "sequence") throw new Error(`${file} is a ${diagramType} diagram`);
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
