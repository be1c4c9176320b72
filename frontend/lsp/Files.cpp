#include "frontend/lsp/Files.h"

#include "frontend/elaborate/Loader.h"
#include "frontend/lsp/Limits.h"
#include "frontend/lsp/Protocol.h"
#include "ir/source/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <set>

namespace parley::lsp {
namespace {

namespace fs = llvm::sys::fs;
using llvm::lsp::URIForFile;

void addParleyFiles(llvm::StringRef folder, bool isRecursive, std::set<std::string> &paths) {
  std::error_code error;
  size_t seen = 0;
  for (fs::recursive_directory_iterator entry(folder, error, /*follow_symlinks=*/false), end;
       entry != end; entry.increment(error)) {
    if (++seen > limits::workspaceEntries)
      throw RequestError(ErrorCode::RequestFailed,
                         "'" + folder + "' has too many files to search; open a smaller folder");
    llvm::StringRef name = llvm::sys::path::filename(entry->path());
    if (!isRecursive || name.starts_with(".") || name == "node_modules")
      entry.no_push();
    if (name.ends_with(".parley") && fs::is_regular_file(entry->path()))
      paths.insert(canonicalPath(entry->path()));
  }
}

} // namespace

std::string canonicalPath(llvm::StringRef path) {
  return llvm::sys::path::is_absolute(path) ? resolveLinks(path) : path.str();
}

std::string pathOfUri(llvm::StringRef uri) {
  std::optional<URIForFile> file = llvm::expectedToOptional(URIForFile::fromURI(uri));
  return file && json::isUTF8(file->file()) ? canonicalPath(file->file()) : uri.str();
}

void Files::lendTo(Compilation &compilation) const {
  compilation.loader().findBuffer = [this](llvm::StringRef path) {
    const Buffer *buffer = find(canonicalPath(path));
    return buffer ? &buffer->text : nullptr;
  };
  compilation.poll(*budget);
  for (const std::string &definition : definitions)
    compilation.define(definition);
}

const Buffer *Files::find(const std::string &path) const {
  auto found = buffers.find(path);
  return found == buffers.end() ? nullptr : &found->second;
}

std::string Files::uriOf(const std::string &path) const {
  if (const Buffer *buffer = find(path))
    return buffer->uri;
  if (!llvm::sys::path::is_absolute(path))
    return "";
  return llvm::expectedToOptional(URIForFile::fromFile(path)).value_or(URIForFile()).uri().str();
}

bool Files::mayImport(const std::string &path) const {
  if (const Buffer *buffer = find(path))
    return llvm::StringRef(buffer->text).contains("import");
  auto file = llvm::MemoryBuffer::getFile(path);
  return file && (*file)->getBuffer().contains("import");
}

std::vector<std::string> Files::findImporters(const std::string &path) const {
  std::set<std::string> paths;
  for (const auto &[open, buffer] : buffers)
    paths.insert(open);
  for (const std::string &folder : folders)
    addParleyFiles(folder, /*isRecursive=*/true, paths);
  if (llvm::sys::path::is_absolute(path))
    addParleyFiles(llvm::sys::path::parent_path(path), /*isRecursive=*/false, paths);
  std::erase_if(paths, [&](const std::string &each) { return !mayImport(each); });
  return {paths.begin(), paths.end()};
}

} // namespace parley::lsp
