// Reads bytes in pieces, because a file or a program's output may be too large to hold in memory.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "support/file.hpp"

namespace gauntlet::inline support {

// A stream of bytes that can be read once.
class ByteSource {
 public:
  virtual ~ByteSource() = default;
  // Fills the start of `buffer` and returns the number of bytes. It returns 0 at the end.
  virtual std::size_t read(std::span<char> buffer) = 0;
};

// Reads a file.
class FileSource final : public ByteSource {
 public:
  explicit FileSource(const fs::path& path);
  std::size_t read(std::span<char> buffer) override;

 private:
  std::string name_;
  Fd file_;
};

// Reads text that the caller keeps alive.
class TextSource final : public ByteSource {
 public:
  explicit TextSource(std::string_view text) : rest_(text) {}
  std::size_t read(std::span<char> buffer) override;

 private:
  std::string_view rest_;
};

// Bytes that are stored in `file` or, if `file` is empty, in `text`.
struct Content {
  fs::path file;
  std::string text;

  static Content of_file(fs::path path) { return {.file = std::move(path)}; }
  static Content of_text(std::string bytes) { return {.text = std::move(bytes)}; }

  // The source is valid for as long as this value is.
  std::unique_ptr<ByteSource> open() const;
  std::string read(std::size_t limit = std::string::npos) const;
  void write_to(const fs::path& path) const;

  bool operator==(const Content&) const = default;
};

// Calls `use` with each piece of the source in turn.
template <typename Use>
void for_each_chunk(ByteSource& source, Use&& use) {
  char buffer[65536];
  while (const std::size_t size = source.read(buffer)) use(std::string_view(buffer, size));
}

// Stops reading after `limit` bytes.
std::string read_all(ByteSource& source, std::size_t limit = std::string::npos);

}  // namespace gauntlet::inline support
