#include "support/archive/zip.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <memory>

#include "support/archive/utf8_locale.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace gauntlet::inline support {
namespace {

struct FreeWriting {
  void operator()(archive* zip) const { archive_write_free(zip); }
  void operator()(archive_entry* entry) const { archive_entry_free(entry); }
};

void check_written(bool written, archive* zip, const fs::path& path) {
  if (written) return;
  const char* const reason = archive_error_string(zip);
  throw MachineError(
      fmt::format("cannot write {}: {}", path.string(), reason != nullptr ? reason : "no reason"));
}

void add_entry(archive* zip, const ZipEntry& entry, const fs::path& path) {
  const Content& content = entry.content;
  const auto size = content.file.empty() ? content.text.size() : fs::file_size(content.file);
  const std::unique_ptr<archive_entry, FreeWriting> header(archive_entry_new());
  archive_entry_set_pathname(header.get(), entry.name.c_str());
  archive_entry_set_mode(header.get(), AE_IFREG | (entry.executable ? 0755 : 0644));
  archive_entry_set_size(header.get(), static_cast<std::int64_t>(size));
  check_written(archive_write_header(zip, header.get()) >= ARCHIVE_WARN, zip, path);
  for_each_chunk(*content.open(), [&](std::string_view chunk) {
    check_written(archive_write_data(zip, chunk.data(), chunk.size()) >= 0, zip, path);
  });
}

void write_archive(const fs::path& zip, const std::vector<ZipEntry>& entries,
                   void (*set_format)(archive*)) {
  const Utf8Locale locale;
  const fs::path folder = fs::absolute(zip).parent_path();
  fs::create_directories(folder);
  const TempDir staging(folder);
  const fs::path partial = staging.path() / "partial";

  const std::unique_ptr<archive, FreeWriting> writer(archive_write_new());
  archive* const out = writer.get();
  set_format(out);
  check_written(archive_write_open_filename(out, partial.c_str()) == ARCHIVE_OK, out, zip);
  for (const ZipEntry& entry : entries) add_entry(out, entry, zip);
  check_written(archive_write_close(out) == ARCHIVE_OK, out, zip);
  fs::rename(partial, zip);
}

}  // namespace

void write_zip(const fs::path& zip, const std::vector<ZipEntry>& entries) {
  write_archive(zip, entries, [](archive* out) { archive_write_set_format_zip(out); });
}

void write_tarball(const fs::path& tarball, const std::vector<ZipEntry>& entries) {
  write_archive(tarball, entries, [](archive* out) {
    archive_write_set_format_gnutar(out);
    archive_write_add_filter_gzip(out);
    archive_write_set_filter_option(out, "gzip", "timestamp", nullptr);
  });
}

std::string sealed_zip(const std::vector<ZipEntry>& entries, const std::string& seal) {
  const Utf8Locale locale;
  std::string bytes;
  const auto append = [](archive* /*zip*/, void* text, const void* chunk, std::size_t size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(chunk), size);
    return static_cast<la_ssize_t>(size);
  };
  const std::unique_ptr<archive, FreeWriting> writer(archive_write_new());
  archive* const out = writer.get();
  archive_write_set_format_zip(out);
  archive_write_set_bytes_per_block(out, 0);
  check_written(archive_write_open(out, &bytes, nullptr, append, nullptr) == ARCHIVE_OK, out,
                "a zip");
  for (const ZipEntry& entry : entries) add_entry(out, entry, "a zip");
  check_written(archive_write_close(out) == ARCHIVE_OK, out, "a zip");
  // libarchive writes no comment, so the zip ends with the comment's length: two bytes of 0.
  const std::string comment = fmt::format("\n{}\n{}", seal, bytes.size());
  bytes.end()[-2] = static_cast<char>(comment.size() % 256);
  bytes.end()[-1] = static_cast<char>(comment.size() / 256);
  return bytes + comment;
}

std::string seal_of_zip(const fs::path& zip) {
  constexpr std::uintmax_t kLongestComment = 512;
  if (!fs::is_regular_file(zip)) return "";
  const std::uintmax_t size = fs::file_size(zip);
  std::string end(std::min(size, kLongestComment), '\0');
  const Fd file = open_file(zip, O_RDONLY);
  if (::pread(file.get(), end.data(), end.size(), static_cast<off_t>(size - end.size())) < 0) {
    throw_errno("read " + zip.string());
  }
  const std::vector<std::string> lines = split(end, '\n');
  if (lines.size() < 3) return "";
  const std::string& seal = lines.end()[-2];
  return lines.back() == std::to_string(size - seal.size() - lines.back().size() - 2) ? seal : "";
}

std::vector<ZipEntry> zip_entries_of(const fs::path& folder) {
  std::vector<ZipEntry> entries;
  for (const fs::path& name : files_below(folder)) {
    const fs::perms mode = fs::status(folder / name).permissions();
    entries.push_back({.name = name,
                       .content = Content::of_file(folder / name),
                       .executable = (mode & fs::perms::owner_exec) != fs::perms::none});
  }
  return entries;
}

}  // namespace gauntlet::inline support
