/* eslint-env node */
// Prints the scope of each coloured piece of a file.
//
// usage: textmate.js EXTENSION FILE

'use strict';

const fs = require('fs');
const path = require('path');
const oniguruma = require('vscode-oniguruma');
const textmate = require('vscode-textmate');

async function main(extension, file) {
  const read = (name) => JSON.parse(fs.readFileSync(path.join(extension, name), 'utf8'));
  const contribution = read('package.json').contributes.grammars[0];
  await oniguruma.loadWASM(fs.readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => read(contribution.path),
  });
  const grammar = await registry.loadGrammar(contribution.scopeName);

  let state = textmate.INITIAL;
  for (const line of fs.readFileSync(file, 'utf8').split('\n')) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    for (const { startIndex, endIndex, scopes } of tokens) {
      if (scopes.length > 1) {
        console.log(line.slice(startIndex, endIndex).trim(), scopes[1].replace('.parley', ''));
      }
    }
  }
}

main(...process.argv.slice(2));
