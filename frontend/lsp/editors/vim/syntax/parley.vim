" Parley's keywords can also be names, so a word is a keyword here only where it looks like one.
" The language server's semantic tokens settle the rest.

if exists('b:current_syntax')
  finish
endif

function s:Words(group, words, after, options) abort
  let l:pattern = '\<\%(' . join(split(a:words), '\|') . '\)\>' . a:after
  execute 'syntax match' a:group '/' . l:pattern . '/' a:options
endfunction

" What follows a name, and never a keyword.
let s:asKeyword = '\%(\s*\%(->\|[=:,;)]\|\%(sends\|receives\|does\)\>\)\)\@!'

call s:Words('parleyDeclaration', 'action automaton channels chart const enum final formula graph'
      \ . ' import let line lock message node pattern proc process reentrant resource ring rule rw'
      \ . ' shared step symbol system var', s:asKeyword, '')
call s:Words('parleyStatement', 'acquire assert atomic await choice else for goto if'
      \ . ' locked loop opt par read release spawn try when while write', s:asKeyword, '')
call s:Words('parleyKeyword', 'as at exists finished forall from holding in nothing on only'
      \ . ' set stack to with within', s:asKeyword, '')
call s:Words('parleyStatement', 'break join return skip', '\%(\s*\%(->\|[=:,)]\)\)\@!', '')
call s:Words('parleyKeyword', 'start end per_message per_pair', '', '')
call s:Words('parleyOperator', 'not and or implies iff', '', '')
call s:Words('parleyBoolean', 'true false', '', '')
call s:Words('parleyType', 'bool class', '', '')
call s:Words('parleyType', 'process lock resource', '\ze\s*[,)=]', '')
call s:Words('parleyStatement', 'send receive do sends receives does', s:asKeyword,
      \ 'nextgroup=parleySignal skipwhite')

syntax match parleySignal /\%(\%(to\|from\)\s\+\k\)\@!\k\+/ contained
syntax match parleyNumber /\<\d\+\>/
syntax match parleyOperator /->\|\.\./
syntax match parleyQuotedName /`[^`]*`/
syntax match parleyString /"[^"]*"/
syntax match parleyAttribute /@allow\s*([^(){};]*)/
syntax match parleyComment "//.*" contains=@Spell
syntax region parleyComment start="/\*" end="\*/" contains=@Spell
syntax sync ccomment parleyComment minlines=200

highlight default link parleyDeclaration Structure
highlight default link parleyStatement Statement
highlight default link parleyKeyword Keyword
highlight default link parleyOperator Operator
highlight default link parleyBoolean Boolean
highlight default link parleyType Type
highlight default link parleySignal Identifier
highlight default link parleyQuotedName Identifier
highlight default link parleyNumber Number
highlight default link parleyString String
highlight default link parleyAttribute PreProc
highlight default link parleyComment Comment

delfunction s:Words
let b:current_syntax = 'parley'
