// JSON-RPC on standard input and output.
//
// LLVM's transport writes the messages, but does not read them: it stops at one that is not
// JSON-RPC, leaves bad JSON unanswered, and after one wrong length never finds a header again.

#pragma once

#include "frontend/lsp/Protocol.h"

#include "llvm/Support/LSP/Transport.h"

namespace parley::lsp {

struct Message {
  /// A notification has none.
  std::optional<json::Value> id;
  std::string method;
  json::Value params = nullptr;
};

class Connection {
public:
  Connection() : transport(stdin, llvm::outs()) {}

  /// Takes in what standard input has ready. Returns false at its end.
  bool receive();
  /// The next request or notification that has arrived in full. Answers malformed ones itself.
  std::optional<Message> next();

  void reply(json::Value id, json::Value result);
  void refuse(json::Value id, const RequestError &error);
  void notify(llvm::StringRef method, json::Value params);
  /// Sends a request whose answer does not matter.
  void request(llvm::StringRef method, json::Value params);

private:
  /// Moves on to the next header, and gives its body if all of that has arrived.
  std::optional<llvm::StringRef> findBody();
  std::optional<Message> decode(json::Value value);

  llvm::lsp::JSONTransport transport;
  std::string input;
  /// The part of `input` that is still to be read.
  llvm::StringRef unread;
  int64_t requestCount = 0;
};

/// Appends what the descriptor has ready, or waits for some. Returns false at the end.
bool readSome(int descriptor, std::string &text);

} // namespace parley::lsp
