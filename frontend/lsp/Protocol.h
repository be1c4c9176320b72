// The types of the Language Server Protocol that we take from LLVM, and the reading of parameters.

#pragma once

#include "llvm/Support/JSON.h"
#include "llvm/Support/LSP/Protocol.h"

#include <stdexcept>

namespace parley::lsp {

namespace json = llvm::json;
using llvm::lsp::ErrorCode;
using llvm::lsp::Position;
using llvm::lsp::Range;
using llvm::lsp::TextEdit;

/// Becomes the answer to the request that is being served.
struct RequestError : std::runtime_error {
  RequestError(ErrorCode code, const llvm::Twine &message)
      : std::runtime_error(message.str()), code(code) {}
  ErrorCode code;
};

/// What lies at a path such as "textDocument.uri", or null.
const json::Value *findField(const json::Value &params, llvm::StringRef path);

template <typename T>
std::optional<T> optionalField(const json::Value &params, llvm::StringRef path) {
  const json::Value *value = findField(params, path);
  T result{};
  json::Path::Root root;
  if (value && fromJSON(*value, result, json::Path(root)))
    return result;
  return std::nullopt;
}

/// Throws `RequestError`.
template <typename T>
T field(const json::Value &params, llvm::StringRef path) {
  if (std::optional<T> result = optionalField<T>(params, path))
    return std::move(*result);
  throw RequestError(ErrorCode::InvalidParams, "'" + path + "' is missing or has the wrong type");
}

/// Markdown that shows `text` as it is.
std::string fenced(llvm::StringRef text, llvm::StringRef language = "text");
std::string escapeMarkdown(llvm::StringRef text);

} // namespace parley::lsp
