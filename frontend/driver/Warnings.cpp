#include "frontend/driver/Warnings.h"

#include "ir/support/Text.h"

namespace parley {

bool isWarning(Code code) {
  Level level = infoOf(code).level;
  return level == Level::Warning || level == Level::ExtraWarning;
}

std::string Warnings::apply(llvm::StringRef flag) {
  // One code begins with "no-" itself.
  bool on = findCode(flag) || !flag.consume_front("no-");
  if (flag == "all" || flag == "error") {
    (flag == "all" ? all : allAreErrors) = on;
    return "";
  }
  bool setsError = flag.consume_front("error=");
  std::optional<Code> code = findCode(flag);
  if (!code)
    return "there is no warning called " + quote(flag) + didYouMean(flag, codeNames());
  if (!isWarning(*code))
    return quote(flag) + " is an error, and -W controls only warnings";
  if (setsError)
    errors[*code] = on;
  if (on || !setsError)
    shown[*code] = on;
  return "";
}

bool Warnings::shows(Code code) const {
  if (auto named = shown.find(code); named != shown.end())
    return named->second;
  return all || infoOf(code).level != Level::ExtraWarning;
}

bool Warnings::isError(Code code) const {
  if (auto named = errors.find(code); named != errors.end())
    return named->second;
  // An unknown verdict has an exit status of its own, and must not pass for a failure.
  return !isWarning(code) || (allAreErrors && code != Code::Unknown);
}

} // namespace parley
