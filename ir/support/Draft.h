// Output that is held back until it is whole, so that a failure leaves no half of it behind.

#pragma once

#include "ir/support/Budget.h"

#include "llvm/Support/raw_ostream.h"

namespace parley {

/// Each write checks the budget, so a printer needs no checks of its own. A destructor must not
/// write to it.
class Draft final : public llvm::raw_ostream {
public:
  explicit Draft(const Budget &budget) : raw_ostream(/*unbuffered=*/true), budget(budget) {}

  std::string take() { return std::move(text); }

private:
  void write_impl(const char *bytes, size_t size) override {
    budget.check();
    text.append(bytes, size);
  }
  uint64_t current_pos() const override { return text.size(); }

  const Budget &budget;
  std::string text;
};

} // namespace parley
