#include "support/content.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>

#include "support/error.hpp"

namespace gauntlet::inline support {

FileSource::FileSource(const fs::path& path) : name_(path), file_(open_file(path, O_RDONLY)) {}

std::size_t FileSource::read(std::span<char> buffer) {
  while (true) {
    const ssize_t size = ::read(file_.get(), buffer.data(), buffer.size());
    if (size >= 0) return static_cast<std::size_t>(size);
    if (errno != EINTR) throw_errno("read " + name_);
  }
}

std::size_t TextSource::read(std::span<char> buffer) {
  const std::size_t size = rest_.copy(buffer.data(), buffer.size());
  rest_.remove_prefix(size);
  return size;
}

std::unique_ptr<ByteSource> Content::open() const {
  if (file.empty()) return std::make_unique<TextSource>(text);
  return std::make_unique<FileSource>(file);
}

std::string Content::read(std::size_t limit) const { return read_all(*open(), limit); }

void Content::write_to(const fs::path& path) const {
  if (file.empty()) return write_file(path, text);
  FileSource source(file);
  if (path.has_parent_path()) fs::create_directories(path.parent_path());
  const Fd target = open_file(path, O_WRONLY | O_CREAT | O_TRUNC);
  for_each_chunk(source, [&](std::string_view chunk) { write_all(target.get(), chunk); });
}

std::string read_all(ByteSource& source, std::size_t limit) {
  std::string bytes;
  char buffer[65536];
  while (bytes.size() < limit) {
    const std::size_t size = source.read({buffer, std::min(sizeof buffer, limit - bytes.size())});
    if (size == 0) break;
    bytes.append(buffer, size);
  }
  return bytes;
}

}  // namespace gauntlet::inline support
