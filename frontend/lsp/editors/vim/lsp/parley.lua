-- What vim.lsp.enable('parley') starts, in Neovim 0.11 and later.
return {
  cmd = { 'parley', 'lsp' },
  filetypes = { 'parley' },
  root_markers = { '.git' },
}
