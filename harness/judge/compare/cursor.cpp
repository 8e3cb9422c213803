#include "judge/compare/cursor.hpp"

#include <algorithm>
#include <cstring>

#include "support/printable.hpp"

namespace gauntlet::judge {
namespace {

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

}  // namespace

void Cursor::refill() {
  if (buffer_->size() - next_ < 2 * kLookAhead) {
    const std::size_t drop = next_ - kLookBack;
    std::memmove(buffer_->data(), buffer_->data() + drop, end_ - drop);
    dropped_ += drop;
    next_ -= drop;
    end_ -= drop;
  }
  while (end_ - next_ < kLookAhead && !ended_) {
    const std::size_t size = source_.read(std::span(*buffer_).subspan(end_));
    end_ += size;
    ended_ = size == 0;
  }
}

std::int64_t Cursor::column(std::size_t back) const {
  const std::uint64_t bytes = dropped_ + next_ - back - line_start_;
  if (bytes + back > kLookBack) return static_cast<std::int64_t>(bytes) + 1;
  const char* const here = buffer_->data() + next_ - back;
  const bool inside_character = next_ - back < end_ && !starts_character(*here) && bytes > 0;
  return std::count_if(here - bytes, here, starts_character) + (inside_character ? 0 : 1);
}

std::string Cursor::around(bool (*boundary)(char), std::size_t reach) {
  ahead();
  const Buffer& bytes = *buffer_;
  std::size_t from = next_;
  while (from > 0 && next_ - from < reach && !boundary(bytes[from - 1])) --from;
  const bool cut = from > 0 && !boundary(bytes[from - 1]);
  while (cut && from < next_ && !starts_character(bytes[from])) ++from;
  std::size_t to = next_;
  while (to < end_ && to - from <= 2 * reach && !boundary(bytes[to])) ++to;
  return (cut ? "…" : "") + excerpt({bytes.data() + from, to - from}, 2 * reach);
}

}  // namespace gauntlet::judge
