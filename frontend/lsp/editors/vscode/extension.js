/* eslint-env node */
// Starts `parley lsp`, and starts it anew when the settings change.

'use strict';

const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

let client;

function start() {
  const settings = vscode.workspace.getConfiguration('parley');
  const server = { command: settings.get('path'), args: ['lsp', ...settings.get('arguments')] };
  const documentSelector = ['file', 'untitled'].map((scheme) => ({ scheme, language: 'parley' }));
  if (settings.get('foreignFiles')) {
    documentSelector.push({ scheme: 'file', pattern: settings.get('foreignFiles') });
  }
  client = new LanguageClient('parley', 'Parley', server, { documentSelector });
  return client.start();
}

async function stop() {
  if (client && client.isRunning()) {
    await client.dispose();
  }
}

exports.activate = (context) => {
  context.subscriptions.push(vscode.workspace.onDidChangeConfiguration((change) => {
    if (change.affectsConfiguration('parley')) {
      stop().then(start);
    }
  }));
  return start();
};

exports.deactivate = stop;
