// Bytes that can be read again from any offset.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "support/content.hpp"

namespace gauntlet::judge {

class Rereadable {
 public:
  // Empty, to be appended to.
  Rereadable() = default;
  // Valid for as long as `content` is.
  explicit Rereadable(const Content& content);

  // Past one MiB, the bytes move to a temporary file that has no name.
  void append(std::string_view bytes);
  // Fills `buffer`, unless the bytes end first.
  std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const;
  std::int64_t count_line_feeds(std::uint64_t end) const;

 private:
  const Content* content_ = nullptr;
  std::string appended_;
  Fd file_;
};

// Reads from `begin` up to `end`.
class SliceSource final : public ByteSource {
 public:
  SliceSource(const Rereadable& bytes, std::uint64_t begin, std::uint64_t end = UINT64_MAX)
      : bytes_(bytes), next_(begin), end_(end) {}
  std::size_t read(std::span<char> buffer) override;

 private:
  const Rereadable& bytes_;
  std::uint64_t next_;
  std::uint64_t end_;
};

}  // namespace gauntlet::judge
