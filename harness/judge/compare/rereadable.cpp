#include "judge/compare/rereadable.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>

#include "support/error.hpp"

namespace gauntlet::judge {

Rereadable::Rereadable(const Content& content) : content_(&content) {
  if (!content.file.empty()) file_ = open_file(content.file, O_RDONLY);
}

void Rereadable::append(std::string_view bytes) {
  if (file_) return write_all(file_.get(), bytes);
  appended_ += bytes;
  if (appended_.size() <= kMebibyte) return;
  const TempDir folder;
  file_ = open_file(folder.path() / "output", O_RDWR | O_CREAT, 0600);
  write_all(file_.get(), std::exchange(appended_, {}));
}

std::size_t Rereadable::read_at(std::uint64_t offset, std::span<char> buffer) const {
  if (!file_) {
    const std::string& text = content_ != nullptr ? content_->text : appended_;
    return offset < text.size() ? text.copy(buffer.data(), buffer.size(), offset) : 0;
  }
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    const ssize_t size = ::pread(file_.get(), buffer.data() + filled, buffer.size() - filled,
                                 static_cast<off_t>(offset + filled));
    if (size == 0) break;
    if (size < 0 && errno != EINTR) throw_errno("read the answer or the output");
    if (size > 0) filled += static_cast<std::size_t>(size);
  }
  return filled;
}

std::int64_t Rereadable::count_line_feeds(std::uint64_t end) const {
  std::int64_t count = 0;
  SliceSource start(*this, 0, end);
  for_each_chunk(start, [&](std::string_view chunk) { count += std::ranges::count(chunk, '\n'); });
  return count;
}

std::size_t SliceSource::read(std::span<char> buffer) {
  if (next_ >= end_) return 0;
  const std::size_t size =
      bytes_.read_at(next_, buffer.first(std::min<std::uint64_t>(buffer.size(), end_ - next_)));
  next_ += size;
  return size;
}

}  // namespace gauntlet::judge
