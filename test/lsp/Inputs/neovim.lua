-- Sets Neovim up as docs/editors.md says for its version, edits main.parley, and prints what it shows.

local root = os.getenv('PARLEY_ROOT')
local hasHints = vim.fn.has('nvim-0.11') == 1

local function setUpFromManual()
  local manual = table.concat(vim.fn.readfile(root .. '/docs/editors.md'), '\n')
  local blocks = manual:gmatch('```lua\n(.-)```')
  local new, old = blocks(), blocks()
  assert(loadstring(((hasHints and new or old):gsub('/path/to/parley', function() return root end))))()
end

local function say(...)
  io.stdout:write(table.concat({ ... }, ' '), '\n')
end

local function waitFor(what, condition)
  assert(vim.wait(60000, condition, 5), 'gave up waiting for ' .. what)
end

--- Puts the cursor on the text, and gives the parameters of a request about it.
local function at(text)
  assert(vim.fn.search('\\C\\V' .. text, 'cw') > 0, text)
  return vim.lsp.util.make_position_params(0, 'utf-16')
end

local function ask(method, params)
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, 'textDocument/' .. method, params, 60000)))
  return assert(answer.result, method)
end

local function showDiagnostic(start)
  local found
  waitFor(start, function()
    found = vim.diagnostic.get(0)[1]
    return found and vim.startswith(found.message, start)
  end)
  say(vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col), '-', found.message)
end

local function verdicts()
  if hasHints then
    return vim.tbl_map(function(each) return each.inlay_hint.label end, vim.lsp.inlay_hint.get({ bufnr = 0 }))
  end
  vim.cmd('doautocmd CursorHold')
  return vim.tbl_map(function(lens) return lens.command.title end, vim.lsp.codelens.get(vim.fn.bufnr()))
end

local function showHighlighting()
  for _, text in ipairs({ 'import', '"common', 'chart', '`', 'in\\$', 'sends', 'send to', 'to `' }) do
    at(text)
    say(text, vim.fn.synIDattr(vim.fn.synID(vim.fn.line('.'), vim.fn.col('.'), true), 'name'))
  end
end

local function play()
  showHighlighting()
  showDiagnostic('unknown')
  local here = at('Reqest')
  local range = { start = here.position, ['end'] = here.position }
  local fix = ask('codeAction', { textDocument = here.textDocument, range = range, context = { diagnostics = {} } })[1]
  vim.lsp.util.apply_workspace_edit(fix.edit, 'utf-16')
  showDiagnostic("'Lost'")
  waitFor('the verdicts', function() return vim.deep_equal(verdicts(), { 'holds', 'fails' }) end)

  say(ask('hover', at('Request')).contents.value)
  say(vim.fn.fnamemodify(ask('definition', at('Server'))[1].uri, ':t'))
  say(unpack(vim.tbl_map(function(item) return item.label end, ask('completion', at('Request')))))

  local rename = vim.tbl_extend('error', at('Server'), { newName = 'the server' })
  vim.lsp.util.apply_workspace_edit(ask('rename', rename), 'utf-16')
  local formatting = vim.lsp.util.make_formatting_params()
  vim.lsp.util.apply_text_edits(ask('formatting', formatting), vim.fn.bufnr(), 'utf-16')
  for _, name in ipairs({ 'common.parley', 'main.parley' }) do
    say(table.concat(vim.fn.getbufline(name, 1, '$'), '\n'))
  end
end

setUpFromManual()
vim.api.nvim_create_autocmd('VimEnter', { callback = vim.schedule_wrap(function()
  local succeeded, failure = pcall(play)
  if not succeeded then
    say(failure)
  end
  vim.cmd('qall!')
end) })
