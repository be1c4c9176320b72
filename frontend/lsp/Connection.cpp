#include "frontend/lsp/Connection.h"

#include "frontend/lsp/Limits.h"
#include "ir/support/JsonDepth.h"

#include "llvm/Support/Errno.h"

#include <unistd.h>

namespace parley::lsp {
namespace {

constexpr llvm::StringLiteral lengthField = "Content-Length:";
constexpr size_t longestHeader = size_t(8) << 10;

llvm::Expected<json::Value> parseBody(llvm::StringRef body) {
  if (depthOfJson(body) > limits::messageNesting)
    return llvm::createStringError("the message is nested too deeply");
  // Neovim passes a buffer's bytes on as they are. To drop such an edit would lose track of it.
  return json::isUTF8(body) ? json::parse(body) : json::parse(json::fixUTF8(body));
}

/// What follows the empty line that ends a header.
std::optional<llvm::StringRef> skipHeader(llvm::StringRef text) {
  llvm::StringRef head = text.take_front(longestHeader);
  for (size_t end = head.find('\n'); end != llvm::StringRef::npos; end = head.find('\n')) {
    head = head.drop_front(end + 1);
    if (head.consume_front("\r\n") || head.consume_front("\n"))
      return text.drop_front(head.begin() - text.begin());
  }
  return std::nullopt;
}

} // namespace

bool readSome(int descriptor, std::string &text) {
  std::array<char, size_t(1) << 16> chunk;
  ssize_t count = llvm::sys::RetryAfterSignal(-1, ::read, descriptor, chunk.data(), chunk.size());
  if (count > 0)
    text.append(chunk.data(), count);
  return count > 0;
}

bool Connection::receive() {
  input.erase(0, input.size() - unread.size());
  bool isOpen = readSome(STDIN_FILENO, input);
  unread = input;
  return isOpen;
}

std::optional<llvm::StringRef> Connection::findBody() {
  while (true) {
    size_t header = unread.find_insensitive(lengthField);
    if (header == llvm::StringRef::npos) {
      unread = unread.take_back(lengthField.size());
      return std::nullopt;
    }
    unread = unread.drop_front(header);
    llvm::StringRef rest = unread.drop_front(lengthField.size());
    std::optional<llvm::StringRef> body = skipHeader(rest);
    if (!body && rest.size() <= longestHeader)
      return std::nullopt;
    if (!body) {
      refuse(nullptr, {ErrorCode::ParseError, "the header does not end"});
      unread = rest;
      continue;
    }
    size_t length = 0;
    if (!rest.split('\n').first.trim().getAsInteger(10, length) && length <= limits::messageSize)
      return length <= body->size() ? std::optional(body->take_front(length)) : std::nullopt;
    refuse(nullptr, {ErrorCode::ParseError, "Content-Length is no number, or is too large"});
    unread = rest;
  }
}

std::optional<Message> Connection::next() {
  while (std::optional<llvm::StringRef> body = findBody()) {
    llvm::Expected<json::Value> value = parseBody(*body);
    // The length may be what is wrong, so the next header may lie inside a bad body.
    unread = unread.drop_front((value ? body->end() : body->begin()) - unread.begin());
    if (!value)
      refuse(nullptr, {ErrorCode::ParseError, llvm::toString(value.takeError())});
    else if (std::optional<Message> message = decode(std::move(*value)))
      return message;
  }
  return std::nullopt;
}

std::optional<Message> Connection::decode(json::Value value) {
  json::Object none;
  json::Object &object = value.getAsObject() ? *value.getAsObject() : none;
  std::optional<llvm::StringRef> method = object.getString("method");
  if (!method && (object.get("result") || object.get("error")))
    return std::nullopt;

  const json::Value *id = object.get("id");
  bool hasGoodId = id && (id->getAsNumber() || id->getAsString() || id->getAsNull());
  if (!method || object.getString("jsonrpc") != "2.0" || (id && !hasGoodId)) {
    refuse(hasGoodId ? *id : nullptr,
           {ErrorCode::InvalidRequest, "this is not a request of JSON-RPC 2.0"});
    return std::nullopt;
  }
  Message message = {std::nullopt, method->str()};
  if (id)
    message.id.emplace(*id);
  if (json::Value *params = object.get("params"))
    message.params = std::move(*params);
  return message;
}

void Connection::reply(json::Value id, json::Value result) {
  transport.reply(std::move(id), std::move(result));
}

void Connection::refuse(json::Value id, const RequestError &error) {
  transport.reply(std::move(id), llvm::make_error<llvm::lsp::LSPError>(error.what(), error.code));
}

void Connection::notify(llvm::StringRef method, json::Value params) {
  transport.notify(method, std::move(params));
}

void Connection::request(llvm::StringRef method, json::Value params) {
  transport.call(method, std::move(params), ++requestCount);
}

} // namespace parley::lsp
